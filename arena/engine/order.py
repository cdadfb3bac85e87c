"""Speed, priority, and who goes first."""

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.dice import ACTION_TIE, EFFECT_TIE
from arena.engine.modifiers import UNCHANGED, Modifier, chain, modify
from arena.engine.move import Move
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPE


def speed(state: State, mon: Pokemon) -> i64:
    value = mon.staged_stat(SPE)
    if mon.hooks & (hooks.SPEED_MODIFIER | hooks.FINAL_SPEED):
        modifier: Modifier = UNCHANGED
        for effect in state.effects(mon, hooks.SPEED_MODIFIER):
            modifier = chain(modifier, effect.speed_modifier(state, mon))
        value = modify(value, modifier)
        for effect in state.effects(mon, hooks.FINAL_SPEED):
            value = effect.final_speed(mon, value)
    return value


def priority(state: State, mon: Pokemon, move: Move) -> i64:
    urgency = move.priority + move.priority_bonus(state, mon)
    for effect in state.effects(mon, hooks.PRIORITY_BONUS):
        urgency += effect.priority_bonus(state, mon, move)
    return urgency


def faster(state: State, tie_purpose: i64) -> Pokemon:
    lead = speed(state, state.p1) - speed(state, state.p2)
    if not lead:
        return state.active(state.below(state.p1, tie_purpose, 2))
    return state.p1 if (lead > 0) != state.p1.has(traits.REVERSED_SPEED) else state.p2


def first_for(state: State, hook: i64) -> Pokemon:
    """Whose effects answer this hook first."""
    return faster(state, EFFECT_TIE) if state.p1.hooks & state.p2.hooks & hook else state.p1


def _urgency(state: State, mon: Pokemon) -> i64:
    move = mon.queued.move
    if move is None:
        return 100
    bracket: i64 = 1 if mon.marked(marks.MOVES_EARLY) else -1 if mon.marked(marks.MOVES_LATE) else 0
    return 3 * priority(state, mon, move) + bracket


def first_to_act(state: State) -> Pokemon:
    """Both have an action queued."""
    lead = _urgency(state, state.p1) - _urgency(state, state.p2)
    return state.p1 if lead > 0 else state.p2 if lead < 0 else faster(state, ACTION_TIE)
