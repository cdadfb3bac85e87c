"""Abilities that punish an attacker."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.condition import Condition
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.conditions.hazards import TOXIC_SPIKES
from arena.engine.effects.conditions.mind import INFATUATION
from arena.engine.effects.conditions.statuses import BURN, PARALYSIS, POISONED, SLEEP
from arena.engine.effects.moves.restrictions import DISABLED
from arena.engine.hit import Hit
from arena.engine.move import PHYSICAL
from arena.engine.ops.announce import activate, show_ability
from arena.engine.ops.hp import hurt
from arena.engine.ops.identity import change_ability
from arena.engine.ops.sides import add_side_condition
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import add_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPE, stages
from arena.engine.types import GRASS


class Static(Ability):
    """Contact has a 30% chance of giving the attacker a status."""

    status: Condition = PARALYSIS

    def on_damaged(self, hit: Hit) -> None:
        if hit.touches() and hit.state.chance(hit.target, ABILITY_LUCK, 3, 10):
            inflict(hit.state, hit.user, self.status, self, hit.target)


class FlameBody(Static):
    status: Condition = BURN


class PoisonPoint(Static):
    status: Condition = POISONED


class EffectSpore(Ability):
    def on_damaged(self, hit: Hit) -> None:
        user = hit.user
        if hit.touches() and not user.has_type(GRASS) and not user.has(traits.POWDERPROOF):
            roll = hit.state.below(hit.target, ABILITY_LUCK, 100)
            if roll < 30:
                inflict(hit.state, user, SLEEP if roll < 11 else PARALYSIS if roll < 21 else POISONED, self, hit.target)


class CuteCharm(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.touches() and hit.state.chance(hit.target, ABILITY_LUCK, 3, 10):
            add_volatile(hit.state, hit.user, INFATUATION, self, hit.target)


class CursedBody(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if not hit.delayed and not hit.move.is_free and hit.state.chance(hit.target, ABILITY_LUCK, 3, 10):
            add_volatile(hit.state, hit.user, DISABLED, self, hit.target)


def _is_grazed(hit: Hit) -> bool:
    """As `touches`, but an item that keeps the contact off is announced."""
    if hit.contact and not hit.touches():
        activate(hit.state, hit.target, hit.target.ability)
        activate(hit.state, hit.user, hit.user.item)
    return hit.touches()


class Aftermath(Ability):
    def precedence(self, hook: i64) -> i64:
        return -2

    def on_damaged(self, hit: Hit) -> None:
        if not hit.target.hp and _is_grazed(hit) and not hit.user.projects(traits.DAMPENS):
            hurt(hit.state, hit.user, hit.user.max_hp // 4, self, hit.target)


class LiquidOoze(Ability):
    def spoils_drain(self, state: State, mon: Pokemon, amount: i64) -> bool:
        hurt(state, state.foe(mon), amount, self, mon)
        return True


class RoughSkin(Ability):
    def precedence(self, hook: i64) -> i64:
        return -2

    def on_damaged(self, hit: Hit) -> None:
        if _is_grazed(hit):
            hurt(hit.state, hit.user, hit.user.max_hp // 8, self, hit.target)


class Gooey(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if _is_grazed(hit):
            show_ability(hit.state, hit.target)
            boost(hit.state, hit.user, stages(SPE, -1), self, hit.target)


class TanglingHair(Gooey):
    pass


class LingeringAroma(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.user.ability is not self and not hit.user.ability.permanent and _is_grazed(hit):
            hit.target.cite(self)
            change_ability(hit.state, hit.user, self, self, hit.target)


class ToxicDebris(Ability):
    def on_damaged(self, hit: Hit) -> None:
        state, target = hit.state, hit.target
        if hit.category == PHYSICAL and TOXIC_SPIKES.layers(state, state.foe(target)) < TOXIC_SPIKES.most_layers:
            activate(state, target, self)
            add_side_condition(state, state.foe(target), TOXIC_SPIKES, self, target)
