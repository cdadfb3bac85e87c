"""Conditions that help a whole side for some turns."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.weather import SNOW
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, HALF, UNCHANGED, Modifier
from arena.engine.move import PHYSICAL, SPECIAL, Move
from arena.engine.ops.announce import stop_drop, unaffected
from arena.engine.ops.sides import SideCondition, end_side_condition
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.types import TYPES


class Screen(SideCondition):
    """Halves damage, but not that of a critical hit."""

    turns: i64 = 5

    def covers(self, hit: Hit) -> bool:
        return True

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return HALF if self.covers(hit) and not hit.critical and not hit.pierces else UNCHANGED


class PhysicalScreen(Screen):
    def covers(self, hit: Hit) -> bool:
        return hit.category == PHYSICAL


class SpecialScreen(Screen):
    def covers(self, hit: Hit) -> bool:
        return hit.category == SPECIAL


class Veil(Screen):
    """Does not stack with the other two."""

    def covers(self, hit: Hit) -> bool:
        return not hit.state.side_of(hit.target).conditions.has(REFLECT if hit.category == PHYSICAL else LIGHT_SCREEN)


def _slips_through(cause: Cause, foe: Pokemon) -> bool:
    return isinstance(cause, Move) and foe.has(traits.INFILTRATES)


class Guarded(SideCondition):
    """Keeps off the statuses and the confusion that the foe would cause, but not sleep from an earlier Yawn."""

    turns: i64 = 5

    def _blocks(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        if source is mon or _slips_through(cause, source):
            return False
        if cause.is_overt():
            unaffected(state, mon, self)
        return True

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return cause.id != "yawn" and self._blocks(state, mon, cause, source)

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return (volatile is CONFUSION or volatile.id == "yawn") and self._blocks(state, mon, cause, source)


class Misted(SideCondition):
    turns: i64 = 5

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        return not _slips_through(cause, state.foe(mon)) and stop_drop(state, mon, self, cause)


class Wind(SideCondition):
    turns: i64 = 4

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return DOUBLE


REFLECT: Final = PhysicalScreen("reflect")
LIGHT_SCREEN: Final = SpecialScreen("lightscreen")
AURORA_VEIL: Final = Veil("auroraveil")
SAFEGUARD: Final = Guarded("safeguard")
MIST: Final = Misted("mist")
TAILWIND: Final = Wind("tailwind")


def break_screens(state: State, mon: Pokemon, cause: Cause) -> None:
    end_side_condition(state, mon, REFLECT, cause)
    end_side_condition(state, mon, LIGHT_SCREEN, cause)
    end_side_condition(state, mon, AURORA_VEIL, cause)


class AuroraVeil(Move):
    def works(self, hit: Hit) -> bool:
        return hit.state.weather is SNOW


class BrickBreak(Move):
    def connects(self, hit: Hit) -> bool:
        break_screens(hit.state, hit.target, self)
        return True


class PsychicFangs(BrickBreak):
    pass


class RagingBull(BrickBreak):
    """A Paldean Tauros gives it its own last type."""

    def prepare(self, hit: Hit) -> None:
        if hit.user.body.species.startswith("taurospaldea"):
            hit.type = TYPES[SPECIES[hit.user.body.species].types[-1]]
