"""The four terrains."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.cause import FAILED, UNDECIDED, Cause, Outcome
from arena.engine.condition import TERRAIN, Condition
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF, THREE_TENTHS_MORE, UNCHANGED, Modifier
from arena.engine.ops.announce import unaffected
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.hp import heal
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import DRAGON, ELECTRIC, FAIRY, GRASS, PSYCHIC, TYPELESS, Type


def stands_on_terrain(mon: Pokemon) -> bool:
    return mon.is_grounded() and not mon.has(traits.OUT_OF_REACH)


class Terrain(FieldCondition):
    group: i64 = TERRAIN
    type: Type = TYPELESS

    def power_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if hit.type is self.type and stands_on_terrain(hit.user) else UNCHANGED

    def shelters(self, state: State, mon: Pokemon, cause: Cause) -> bool:
        if stands_on_terrain(mon) and cause.is_overt():
            unaffected(state, mon, self)
        return stands_on_terrain(mon)


class Electric(Terrain):
    type = ELECTRIC

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return status is SLEEP and self.shelters(state, mon, cause)

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return volatile.id == "yawn" and self.shelters(state, mon, cause)


class Grassy(Terrain):
    type = GRASS
    upkeep_order: i64 = upkeep_order.RECOVERY

    def foe_power_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.move.id in ("earthquake", "bulldoze") and stands_on_terrain(hit.target) else UNCHANGED

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if stands_on_terrain(mon):
            heal(state, mon, mon.max_hp // 16, self)


class Misty(Terrain):
    type = FAIRY

    def foe_power_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.type is DRAGON and stands_on_terrain(hit.target) else UNCHANGED

    def power_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return self.shelters(state, mon, cause)

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return volatile is CONFUSION and self.shelters(state, mon, cause)


class Psychic(Terrain):
    type = PSYCHIC

    def guards(self, hit: Hit) -> Outcome:
        return FAILED if hit.priority > 0 and self.shelters(hit.state, hit.target, self) else UNDECIDED

    def is_overt(self) -> bool:
        return True


ELECTRIC_TERRAIN: Final = Electric("electricterrain")
GRASSY_TERRAIN: Final = Grassy("grassyterrain")
MISTY_TERRAIN: Final = Misty("mistyterrain")
PSYCHIC_TERRAIN: Final = Psychic("psychicterrain")
