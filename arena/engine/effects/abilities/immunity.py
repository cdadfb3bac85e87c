"""Abilities that absorb, stop or return whole kinds of move."""

from typing import Final

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.cause import FAILED, UNDECIDED, Outcome
from arena.engine.condition import Condition
from arena.engine.effects.conditions.screens import TAILWIND
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import FOE, STATUS
from arena.engine.moving import bounce_move
from arena.engine.ops.announce import cannot_move, repel
from arena.engine.ops.hp import heal
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, add_volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPA, SPE, stages
from arena.engine.types import ELECTRIC, FIRE, GRASS, GROUND, TYPELESS, WATER, Type


class Absorber(Ability):
    """Takes in moves of one type."""

    type: Type = TYPELESS

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return heal(state, mon, mon.max_hp // 4, self)

    def guards(self, hit: Hit) -> Outcome:
        if hit.type is not self.type:
            return UNDECIDED
        return FAILED if self.absorb(hit.state, hit.target) else repel(hit, self, True)


class WaterAbsorb(Absorber):
    type = WATER


class VoltAbsorb(Absorber):
    type = ELECTRIC


class LightningRod(Absorber):
    type = ELECTRIC

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return boost(state, mon, stages(SPA, 1), self, mon)


class Kindled(Volatile):
    passes = False

    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.type is FIRE and not hit.user.has(traits.NO_ABILITY) else UNCHANGED


KINDLED: Final = Kindled("flashfire")


class FlashFire(Absorber):
    type = FIRE

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return add_volatile(state, mon, KINDLED, self, mon)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, KINDLED)


class StormDrain(LightningRod):
    type = WATER


class EarthEater(Absorber):
    type = GROUND


class SapSipper(Absorber):
    type = GRASS

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return boost(state, mon, stages(ATK, 1), self, mon)


class MotorDrive(Absorber):
    type = ELECTRIC

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return boost(state, mon, stages(SPE, 1), self, mon)


class WellBakedBody(Absorber):
    type = FIRE

    def absorb(self, state: State, mon: Pokemon) -> bool:
        return boost(state, mon, stages(DEF, 2), self, mon)


class WindRider(Ability):
    """Takes in wind moves, and gains Attack from them and from its side's Tailwind."""

    def guards(self, hit: Hit) -> Outcome:
        if "wind" not in hit.move.flags:
            return UNDECIDED
        return FAILED if boost(hit.state, hit.target, stages(ATK, 1), self, hit.target) else repel(hit, self, True)

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if state.side_of(mon).conditions.has(TAILWIND):
            self.after_side_condition(state, mon, TAILWIND)

    def after_side_condition(self, state: State, mon: Pokemon, condition: Condition) -> None:
        if condition is TAILWIND:
            boost(state, mon, stages(ATK, 1), self, mon)


class Bulletproof(Ability):
    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, "bullet" in hit.move.flags)


class GoodAsGold(Ability):
    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, hit.category == STATUS)


class MagicBounce(Ability):
    def guards(self, hit: Hit) -> Outcome:
        if hit.bounced or "reflectable" not in hit.move.flags or hit.target.has(traits.OUT_OF_REACH):
            return UNDECIDED
        hit.target.cite(self)
        bounce_move(hit, self)
        return FAILED

    def guards_side(self, hit: Hit) -> Outcome:
        return self.guards(hit)


class Dazzling(Ability):
    """Stops the foe's moves with priority that are aimed at the holder."""

    def stops_move(self, hit: Hit, mon: Pokemon) -> bool:
        stops = (
            mon is not hit.user and mon.hp > 0 and hit.priority > 0 and (hit.aim == FOE or hit.move.id == "perishsong")
        )
        return stops and not cannot_move(hit.state, hit.user, self, hit.move)


class ArmorTail(Dazzling):
    pass


class QueenlyMajesty(Dazzling):
    pass
