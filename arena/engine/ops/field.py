"""Conditions on the whole field: weather, terrain, rooms."""

from mypy_extensions import i64

from arena.engine import hooks, marks
from arena.engine.cause import Cause
from arena.engine.condition import NO_GROUP, Condition
from arena.engine.order import first_for
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.upkeep_order import FIELD_ENDS
from arena_protocol.events import FieldConditionEnded, FieldConditionStarted


class FieldCondition(Condition):
    surrounds = True
    turns: i64 = 5

    def ending_order(self) -> i64:
        return FIELD_ENDS

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        state.field = state.field.plus(state.apply(self, source.working_item().duration_of(self, self.turns)))
        state.refresh()
        if not self.silent:
            state.log(FieldConditionStarted(self.id, cause.label, source.cite(cause)))
        return True

    def run_out(self, state: State, mon: Pokemon) -> None:
        end_field_condition(state, self)


def add_field_condition(state: State, condition: Condition, cause: Cause, source: Pokemon) -> bool:
    if state.field.has(condition):
        return condition.renew(state, source, cause, source)
    if not condition.begin(state, source, cause, source):
        return False
    if condition.group != NO_GROUP:
        climate_changed(state)
    first = first_for(state, hooks.ON_FIELD_CHANGE)
    for mon in [first, state.foe(first)]:
        for effect in state.effects(mon, hooks.ON_FIELD_CHANGE):
            effect.on_field_change(state, mon, condition)
    return True


def end_field_condition(state: State, condition: Condition) -> bool:
    if not state.field.has(condition):
        return False
    state.field = state.field.minus(condition)
    state.refresh()
    if not condition.silent:
        state.log(FieldConditionEnded(condition.id))
    if condition.group != NO_GROUP:
        climate_changed(state)
    return True


def climate_changed(state: State) -> None:
    for mon in [state.p1, state.p2]:
        if mon.hp and not mon.marked(marks.ENTERING):
            for effect in state.effects(mon, hooks.ON_CLIMATE_CHANGE):
                effect.on_climate_change(state, mon)
