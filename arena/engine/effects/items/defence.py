"""Items that protect their holder, or punish an attacker."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.cause import Cause, Outcome
from arena.engine.condition import Condition
from arena.engine.dice import ITEM_LUCK
from arena.engine.effects.conditions.mind import INFATUATION
from arena.engine.effects.conditions.rooms import GRAVITY
from arena.engine.effects.moves.restrictions import MENTAL_BURDENS
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import NO_MOVE, STATUS, Move
from arena.engine.ops.announce import activate, repel, show_item, stop_drop
from arena.engine.ops.hp import hurt
from arena.engine.ops.items import remove_item, use_item
from arena.engine.ops.volatiles import add_volatile, end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPD
from arena.engine.types import GRASS


class AssaultVest(Item):
    def defense_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.defense_stat == SPD else UNCHANGED

    def allows_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return move.category != STATUS


class Eviolite(Item):
    def defense_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.target.build.species.evolves else UNCHANGED


class BrightPowder(Item):
    def foe_accuracy_modifier(self, hit: Hit) -> Modifier:
        return 3686


class FocusSash(Item):
    def withstand(self, state: State, mon: Pokemon) -> bool:
        return mon.hp == mon.max_hp and use_item(state, mon)


class FocusBand(Item):
    def withstand(self, state: State, mon: Pokemon) -> bool:
        holds = state.chance(mon, ITEM_LUCK, 1, 10)
        if holds:
            activate(state, mon, self)
        return holds


class AirBalloon(Item):
    traits: i64 = traits.AIRBORNE

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if not state.field.has(GRAVITY):
            show_item(state, mon, self, mon)

    def on_damaged(self, hit: Hit) -> None:
        remove_item(hit.state, hit.target, NO_MOVE, hit.target)

    def on_decoy_hit(self, hit: Hit) -> None:
        self.on_damaged(hit)


class RockyHelmet(Item):
    def precedence(self, hook: i64) -> i64:
        return -1

    def on_damaged(self, hit: Hit) -> None:
        if hit.touches():
            hurt(hit.state, hit.user, hit.user.max_hp // 6, self, hit.target)


class SafetyGoggles(Item):
    traits: i64 = traits.WEATHERPROOF | traits.POWDERPROOF

    def guards(self, hit: Hit) -> Outcome:
        return repel(hit, self, hit.move.powder and not hit.target.has_type(GRASS))


class ClearAmulet(Item):
    def precedence(self, hook: i64) -> i64:
        return -1

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        return stop_drop(state, mon, self, cause)


class AbilityShield(Item):
    traits: i64 = traits.SHIELDS_ABILITY
    survives_fumbling = True


class CovertCloak(Item):
    traits: i64 = traits.NO_SECONDARIES


class HeavyDutyBoots(Item):
    traits: i64 = traits.IGNORES_HAZARDS


class UtilityUmbrella(Item):
    traits: i64 = traits.SHELTERED


class ShedShell(Item):
    traits: i64 = traits.ESCAPES_TRAPS


class RingTarget(Item):
    traits: i64 = traits.NO_TYPE_IMMUNITY


class DestinyKnot(Item):
    def after_volatile(self, state: State, mon: Pokemon, volatile: Condition) -> None:
        if volatile is INFATUATION:
            add_volatile(state, state.foe(mon), INFATUATION, self, mon)


class MentalHerb(Item):
    def on_update(self, state: State, mon: Pokemon) -> None:
        if any(mon.volatiles.has(burden) for burden in MENTAL_BURDENS) and use_item(state, mon):
            self._clear(state, mon)

    def on_flung(self, hit: Hit) -> None:
        self._clear(hit.state, hit.target)

    def _clear(self, state: State, mon: Pokemon) -> None:
        for burden in MENTAL_BURDENS:
            end_volatile(state, mon, burden, self)
