"""Conditions on one side of the field. A side is named by its active Pokémon."""

from mypy_extensions import i64

from arena.engine import hooks
from arena.engine.applied import Applied
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.move import NO_MOVE
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.upkeep_order import SIDE_ENDS
from arena_protocol.events import SideConditionEnded, SideConditionStarted


class SideCondition(Condition):
    surrounds = True

    def ending_order(self) -> i64:
        return SIDE_ENDS

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return lay(state, mon, state.apply(self, source.working_item().duration_of(self, self.turns)))

    def run_out(self, state: State, mon: Pokemon) -> None:
        end_side_condition(state, mon, self)


def add_side_condition(state: State, mon: Pokemon, condition: Condition, cause: Cause, source: Pokemon) -> bool:
    if state.side_of(mon).conditions.has(condition):
        return condition.renew(state, mon, cause, source)
    if not condition.begin(state, mon, cause, source):
        return False
    for effect in state.effects(mon, hooks.AFTER_SIDE_CONDITION):
        effect.after_side_condition(state, mon, condition)
    return True


def lay(state: State, mon: Pokemon, entry: Applied) -> bool:
    """Adds or replaces the entry, and announces it unless it is silent. Always true, for `begin` to return."""
    side, condition = state.side_of(mon), entry.condition
    state.set_side(mon, side.with_conditions(side.conditions.plus(entry)))
    state.refresh()
    if not condition.silent:
        state.log(SideConditionStarted(mon.seat, condition.id, entry.count if condition.shows_count else 0))
    return True


def end_side_condition(state: State, mon: Pokemon, condition: Condition, cause: Cause = NO_MOVE) -> bool:
    side = state.side_of(mon)
    if not side.conditions.has(condition):
        return False
    state.set_side(mon, side.with_conditions(side.conditions.minus(condition)))
    state.refresh()
    if not condition.silent:
        state.log(SideConditionEnded(mon.seat, condition.id, "" if cause is NO_MOVE else cause.tag))
    condition.on_end(state, mon, side.conditions.get(condition))
    return True
