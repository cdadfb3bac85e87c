"""Abilities that soften or dodge attacks."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.cause import Outcome
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.terrain import GRASSY_TERRAIN
from arena.engine.effects.moves.fixed_damage import OneHitKnockout
from arena.engine.effects.moves.sacrifice import Explosion
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, HALF, HALF_MORE, THREE_QUARTERS, UNCHANGED, Modifier, chain
from arena.engine.move import SPECIAL, STATUS
from arena.engine.ops.announce import activate, repel
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF
from arena.engine.types import FIRE, GRASS, ICE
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


class SolidRock(Filter):
    pass


class PrismArmor(Filter):
    pass


class ShadowShield(Multiscale):
    pass


class FurCoat(Ability):
    def defense_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.defense_stat == DEF else UNCHANGED


class GrassPelt(Ability):
    def defense_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.defense_stat == DEF and hit.state.terrain is GRASSY_TERRAIN else UNCHANGED


class Fluffy(Ability):
    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return chain(DOUBLE if hit.type is FIRE else UNCHANGED, HALF if hit.contact else UNCHANGED)


class IceScales(Ability):
    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.category == SPECIAL else UNCHANGED


class Heatproof(Ability):
    traits: i64 = traits.RESISTS_BURN

    def foe_attack_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.type is FIRE else UNCHANGED


class TeraShell(Ability):
    """At full HP it resists every attack, through all of that attack's hits."""

    def effectiveness_taken(self, hit: Hit, doublings: i64) -> i64:
        target = hit.target
        is_whole = target.hp == target.max_hp or (hit.number > 1 and hit.effectiveness < 0)
        if doublings < 0 or not is_whole or hit.move.is_free or target.body.species != "terapagosterastal":
            return doublings
        if hit.number <= 1:
            activate(hit.state, target, self)
        return -1


class HeavyMetal(Ability):
    def weight_modifier(self) -> Modifier:
        return DOUBLE


class LightMetal(Ability):
    def weight_modifier(self) -> Modifier:
        return HALF


class SuctionCups(Ability):
    traits: i64 = traits.ROOTED
