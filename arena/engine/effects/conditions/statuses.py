"""The six major statuses."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks, traits, upkeep_order
from arena.engine.cause import SLEEP_CLAUSE, Cause
from arena.engine.dice import DURATION, STATUS_CHECK
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF, UNCHANGED, Modifier, at_least_one
from arena.engine.move import PHYSICAL, Move
from arena.engine.ops.announce import cannot_move, unaffected
from arena.engine.ops.forms import change_form, is_form
from arena.engine.ops.hp import heal, hurt
from arena.engine.ops.status import Status, cure
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import ELECTRIC, FIRE, ICE, POISON, STEEL


class Burn(Status):
    immune_types: i64 = FIRE.bit
    upkeep_order: i64 = upkeep_order.BURN_DAMAGE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        hurt(state, mon, mon.max_hp // (32 if mon.has(traits.RESISTS_BURN) else 16), self, mon)

    def status_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.category == PHYSICAL and not hit.ignores_status_penalty else UNCHANGED


class Paralysis(Status):
    immune_types: i64 = ELECTRIC.bit
    check_order: i64 = check_order.PARALYSIS

    def final_speed(self, mon: Pokemon, speed: i64) -> i64:
        return speed if mon.has(traits.NO_STATUS_PENALTY) else speed // 2

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return not state.chance(mon, STATUS_CHECK, 1, 4) or cannot_move(state, mon, self)


class Poison(Status):
    immune_types: i64 = POISON.bit | STEEL.bit
    upkeep_order: i64 = upkeep_order.POISON_DAMAGE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        self.strike(state, mon, mon.max_hp // 8)

    def strike(self, state: State, mon: Pokemon, damage: i64) -> None:
        if mon.has(traits.FEEDS_ON_POISON):
            heal(state, mon, mon.max_hp // 8, mon.ability)
        else:
            hurt(state, mon, damage, self, mon)


class BadPoison(Poison):
    """Takes a sixteenth more each turn, and starts again after a switch."""

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if mon.status_count < 15:
            mon.status_count += 1
        self.strike(state, mon, at_least_one(mon.max_hp // 16) * mon.status_count)

    def on_exit(self, state: State, mon: Pokemon) -> None:
        mon.status_count = 0


class Sleep(Status):
    """Costs one to three tries at moving. Under Sleep Clause the foe can put only one of a team to sleep at a time."""

    check_order: i64 = check_order.SLEEP
    halts_hits = True

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        if source is mon:
            mon.marks |= marks.SLEEPS_BY_CHOICE
        elif state.setup.format.sleep_clause and self._has_victim(state, mon):
            unaffected(state, mon, SLEEP_CLAUSE)
            return False
        else:
            mon.marks &= ~marks.SLEEPS_BY_CHOICE
        self.take_hold(state, mon, cause, source, 2 + state.below(mon, DURATION, 3))
        return True

    def _has_victim(self, state: State, mon: Pokemon) -> bool:
        return any(it.status is self and not it.marked(marks.SLEEPS_BY_CHOICE) for it in state.side_of(mon).bench)

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        mon.status_count -= 2 if mon.has(traits.WAKES_EARLY) else 1
        if mon.status_count <= 0:
            return cure(state, mon, self)
        cannot_move(state, mon, self)
        return move.usable_asleep


class Freeze(Status):
    immune_types: i64 = ICE.bit
    check_order: i64 = check_order.SLEEP

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        super().begin(state, mon, cause, source)
        if is_form(mon, "shayminsky"):
            change_form(state, mon, "shaymin", self)
        return True

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        if "defrost" in move.flags:
            return True
        return cure(state, mon, self) if state.chance(mon, STATUS_CHECK, 1, 5) else cannot_move(state, mon, self)

    def on_use(self, hit: Hit) -> None:
        if "defrost" in hit.move.flags:
            cure(hit.state, hit.user, hit.move)

    def on_damaged(self, hit: Hit) -> None:
        if hit.type is FIRE:
            cure(hit.state, hit.target, self)

    def after_hits_taken(self, hit: Hit) -> None:
        if hit.move.thaws_target:
            cure(hit.state, hit.target, self)


BURN: Final = Burn("brn")
PARALYSIS: Final = Paralysis("par")
POISONED: Final = Poison("psn")
BADLY_POISONED: Final = BadPoison("tox")
SLEEP: Final = Sleep("slp")
FREEZE: Final = Freeze("frz")


def is_asleep(mon: Pokemon) -> bool:
    return mon.status is SLEEP or mon.has(traits.DOZING)


def is_poisoned(mon: Pokemon) -> bool:
    return isinstance(mon.status, Poison)
