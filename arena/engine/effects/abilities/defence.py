"""Abilities that soften, dodge or absorb attacks."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.cause import FAILED, UNDECIDED, Outcome
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.moves.fixed_damage import OneHitKnockout
from arena.engine.effects.moves.sacrifice import Explosion
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF, HALF_MORE, THREE_QUARTERS, UNCHANGED, Modifier
from arena.engine.move import STATUS
from arena.engine.ops.announce import activate, repel
from arena.engine.ops.hp import heal
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, add_volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPA, stages
from arena.engine.types import ELECTRIC, FIRE, GRASS, ICE, TYPELESS, WATER, Type
from arena_protocol.events import CouldNotMove


class BattleArmor(Ability):
    traits: i64 = traits.NO_CRITICAL_HITS


class ShellArmor(BattleArmor):
    pass


class ShieldDust(Ability):
    traits: i64 = traits.NO_SECONDARIES


class MagicGuard(Ability):
    traits: i64 = traits.NO_INDIRECT_DAMAGE


class Levitate(Ability):
    traits: i64 = traits.AIRBORNE


class Unaware(Ability):
    traits: i64 = traits.IGNORES_STAGES


class Filter(Ability):
    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return THREE_QUARTERS if hit.effectiveness > 0 else UNCHANGED


class Multiscale(Ability):
    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.target.hp == hit.target.max_hp else UNCHANGED


class ThickFat(Ability):
    """Halves the attacking stat of Fire and Ice moves aimed at the holder."""

    def foe_attack_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.type is FIRE or hit.type is ICE else UNCHANGED


class MarvelScale(Ability):
    def defense_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.defense_stat == DEF and hit.target.has_status() else UNCHANGED


class TangledFeet(Ability):
    def foe_accuracy_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.target.volatiles.has(CONFUSION) else UNCHANGED


class WonderSkin(Ability):
    def modify_foe_hit(self, hit: Hit) -> None:
        if hit.category == STATUS and hit.accuracy:
            hit.accuracy = 50


class Sturdy(Ability):
    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, isinstance(hit.move, OneHitKnockout))

    def withstand(self, state: State, mon: Pokemon) -> bool:
        if mon.hp == mon.max_hp:
            activate(state, mon, self)
        return mon.hp == mon.max_hp


class Soundproof(Ability):
    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, hit.move.sound)


class Overcoat(Ability):
    traits: i64 = traits.WEATHERPROOF | traits.POWDERPROOF

    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, hit.move.powder and not hit.target.has_type(GRASS))


class Damp(Ability):
    traits: i64 = traits.DAMPENS

    def stops_move(self, hit: Hit, mon: Pokemon) -> bool:
        if isinstance(hit.move, Explosion):
            hit.state.log(CouldNotMove(hit.user.seat, hit.user.name, self.tag, mon.cite(self), hit.move.id))
        return isinstance(hit.move, Explosion)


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
