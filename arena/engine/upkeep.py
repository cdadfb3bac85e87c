"""The end of a turn: weather, recovery, poison, and conditions that run out."""

from mypy_extensions import i64

from arena.engine import hooks, traits
from arena.engine.agenda import Task, schedule
from arena.engine.applied import Conditions
from arena.engine.checkpoints import is_over, settle, update
from arena.engine.dice import EFFECT_TIE
from arena.engine.order import faster
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.upkeep_order import WEATHER


def run_upkeep(state: State) -> None:
    state.upkeep_done = True
    p1_busy, p2_busy = _has_tasks(state, state.p1), _has_tasks(state, state.p2)
    if p1_busy or p2_busy or _has_ending(state, state.field):
        first = faster(state, EFFECT_TIE) if p1_busy and p2_busy else state.p1
        agenda: list[Task] = []
        _schedule_endings(state, agenda, first, state.field)
        _schedule_for(state, agenda, first)
        _schedule_for(state, agenda, state.foe(first))
        if not _run(state, agenda):
            return
    settle(state)


def _has_ending(state: State, conditions: Conditions) -> bool:
    return 0 < conditions.next_end <= state.turn


def _has_tasks(state: State, mon: Pokemon) -> bool:
    return (
        (mon.hooks | mon.ability.hooks | mon.item.hooks) & hooks.END_OF_TURN != 0
        or _has_ending(state, mon.volatiles)
        or _has_ending(state, state.side_of(mon).conditions)
    )


def _schedule_for(state: State, agenda: list[Task], mon: Pokemon) -> None:
    _schedule_endings(state, agenda, mon, state.side_of(mon).conditions)
    _schedule_endings(state, agenda, mon, mon.volatiles)
    for effect in state.effects(mon, hooks.END_OF_TURN):
        schedule(agenda, Task(effect.upkeep_order, mon, effect, None))
    # What is switched off now may be back on by the time that it is due.
    if mon.has(traits.NO_ABILITY) and mon.ability.hooks & hooks.END_OF_TURN:
        schedule(agenda, Task(mon.ability.upkeep_order, mon, mon.ability, None))
    if mon.has(traits.NO_ITEM) and mon.item.hooks & hooks.END_OF_TURN:
        schedule(agenda, Task(mon.item.upkeep_order, mon, mon.item, None))


def _schedule_endings(state: State, agenda: list[Task], mon: Pokemon, conditions: Conditions) -> None:
    if _has_ending(state, conditions):
        for entry in conditions.entries:
            if 0 < entry.until <= state.turn:
                schedule(agenda, Task(entry.condition.ending_order(), mon, entry.condition, entry.condition))


def _run(state: State, agenda: list[Task]) -> bool:
    """Says whether the battle goes on."""
    count: i64 = len(agenda)
    for index in range(count):
        task = agenda[index]
        if task.ending is not None:
            # No faint is announced here, so that Perish Song can fell both Pokémon.
            task.ending.run_out(state, task.mon)
            if state.winner is not None:
                return False
            continue
        if task.is_live(state):
            task.effect.end_of_turn(state, task.mon)
        elif task.order != WEATHER:
            continue
        if task.order == WEATHER:
            # The weather strikes both at once, and a berry can answer it before the next effect.
            if index + 1 < count and agenda[index + 1].order == WEATHER:
                continue
            update(state)
        if is_over(state):
            return False
    return True
