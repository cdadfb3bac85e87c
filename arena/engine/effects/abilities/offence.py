"""Abilities that strengthen their holder's attacks."""

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.ability import Ability
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.conditions.mind import lend_flinch
from arena.engine.effects.conditions.statuses import BADLY_POISONED, BURN, POISONED, is_poisoned
from arena.engine.effects.moves.sacrifice import HighJumpKick
from arena.engine.hit import Hit
from arena.engine.modifiers import (
    DOUBLE,
    FIFTH_LESS,
    FIFTH_MORE,
    HALF_MORE,
    QUARTER_MORE,
    THREE_QUARTERS,
    THREE_TENTHS_MORE,
    UNCHANGED,
    Modifier,
    modify,
)
from arena.engine.move import PHYSICAL, SPECIAL
from arena.engine.ops.status import inflict
from arena.engine.types import BUG, FIRE, GRASS, WATER, Type


class Overgrow(Ability):
    """Attacks of one type are half again as strong at a third of HP or less."""

    type: Type = GRASS

    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.type is self.type and hit.user.hp * 3 <= hit.user.max_hp else UNCHANGED


class Blaze(Overgrow):
    type = FIRE


class Torrent(Overgrow):
    type = WATER


class Swarm(Overgrow):
    type = BUG


class Adaptability(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.same_type_bonus = DOUBLE


class Analytic(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED if hit.target.will_move() else THREE_TENTHS_MORE


class Guts(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.ignores_status_penalty = True

    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == PHYSICAL and hit.user.has_status() else UNCHANGED


class Hustle(Ability):
    def raw_attack(self, hit: Hit, attack: i64) -> i64:
        return modify(attack, HALF_MORE) if hit.category == PHYSICAL else attack

    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_LESS if hit.category == PHYSICAL else UNCHANGED


class IronFist(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if "punch" in hit.move.flags else UNCHANGED


class Reckless(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if hit.move.recoil_share or isinstance(hit.move, HighJumpKick) else UNCHANGED


class Rivalry(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        mine, theirs = hit.state.setup.gender_of(hit.user), hit.state.setup.gender_of(hit.target)
        return UNCHANGED if mine == "N" or theirs == "N" else QUARTER_MORE if mine == theirs else THREE_QUARTERS


class SheerForce(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.drops_secondaries = len(hit.move.secondaries) > 0

    def power_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if hit.drops_secondaries else UNCHANGED


class Sniper(Ability):
    def damage_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.critical else UNCHANGED


class Technician(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.power <= 60 else UNCHANGED


class TintedLens(Ability):
    def damage_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.effectiveness < 0 else UNCHANGED


class SkillLink(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.fewest_hits = hit.most_hits
        hit.rolls_each_hit = False


class SereneGrace(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.secondary_odds = 2


class Stench(Ability):
    def modify_hit(self, hit: Hit) -> None:
        lend_flinch(hit)


class Infiltrator(Ability):
    traits: i64 = traits.INFILTRATES

    def modify_hit(self, hit: Hit) -> None:
        hit.pierces = True


class CompoundEyes(Ability):
    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE


class NoGuard(Ability):
    traits: i64 = traits.SURE_HITS


class RockHead(Ability):
    traits: i64 = traits.NO_RECOIL


class PoisonTouch(Ability):
    def on_damage_dealt(self, hit: Hit) -> None:
        state, user, target = hit.state, hit.user, hit.target
        is_covered = target.has(traits.NO_SECONDARIES | traits.NO_CONTACT_EFFECTS)
        if hit.contact and not is_covered and state.chance(user, ABILITY_LUCK, 3, 10):
            inflict(state, target, POISONED, self, user)


class HugePower(Ability):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.category == PHYSICAL else UNCHANGED


class PurePower(HugePower):
    pass


class Stakeout(Ability):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.target.marked(marks.NEW) else UNCHANGED


class FlareBoost(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == SPECIAL and hit.user.status is BURN else UNCHANGED


class ToxicBoost(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == PHYSICAL and is_poisoned(hit.user) else UNCHANGED


class SuperLuck(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.critical_stage += 1


class Merciless(Ability):
    def modify_hit(self, hit: Hit) -> None:
        if is_poisoned(hit.target):
            hit.critical_stage = 3


class LongReach(Ability):
    def modify_hit(self, hit: Hit) -> None:
        hit.contact = False


class UnseenFist(Ability):
    def modify_hit(self, hit: Hit) -> None:
        if hit.contact:
            hit.blockable = False


class ToxicChain(Ability):
    def on_damage_dealt(self, hit: Hit) -> None:
        if not hit.target.has(traits.NO_SECONDARIES) and hit.state.chance(hit.user, ABILITY_LUCK, 3, 10):
            inflict(hit.state, hit.target, BADLY_POISONED, self, hit.user)
