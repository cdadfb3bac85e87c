"""An engine state that agrees with a view."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from arena.analysis.guesses import NEUTRAL, guess_build, rules_of, stand_in
from arena.analysis.shapes import body_types, lasting_form, mark_active, model_of, take_passing_form
from arena.engine import marks, shown
from arena.engine.applied import NO_CONDITIONS, Applied, Conditions
from arena.engine.battle_setup import Setup
from arena.engine.body import Body
from arena.engine.catalog import MOVES
from arena.engine.choices import offer
from arena.engine.condition import CONDITIONS, NO_CONDITION
from arena.engine.dice import fixed_roll
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.formats import Format
from arena.engine.move import NO_CHOICE, NO_MOVE, Choice
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.records import to_id
from arena.engine.side import Side, switches_to
from arena.engine.state import State
from arena.engine.stats import pack_stages
from arena.engine.team import Team
from arena_protocol.events import Event, MoveUsed, Switched
from arena_protocol.views import ConditionView, PokemonView, SideView, View

_SLEEP_LEFT: Final = 2  # it sleeps through one more try


def reconstruct(view: View, spread: int = NEUTRAL) -> State:
    """A state of which this is the view, for `legal`, `resolve` and the engine's other rules.

    What the view shows is exact. What it hides is guessed as in `guesses.py`: the foe has only the moves that it has
    shown, and hidden counters have middling values. It has no real team sheets, so it cannot be stored. A view does
    not show that a turn is half over, so the state is one between turns. A foe is taken to be what it seems.
    """
    setup = _setup(rules_of(view))
    p1, side1 = _side(setup, view.p1, 0, spread)
    p2, side2 = _side(setup, view.p2, 1, spread)
    state = State(setup, p1, p2, side1, side2, NO_CONDITIONS, NO_CONDITION, NO_CONDITION, NO_MOVE, [])
    state.turn = view.turn
    state.winner = view.winner
    state.field = _conditions(state, p1, view.field)
    _take_the_field(state, p1, view.p1)
    _take_the_field(state, p2, view.p2)
    mark_active(state, p1, view.p1, view.preview)
    mark_active(state, p2, view.p2, view.preview)
    state.refresh()
    offer(state)
    return state


def recall(state: State, events: list[Event]) -> None:
    """Adds to a reconstructed state what only the latest events tell: each side's last move, and who has just come."""
    for event in events:
        if isinstance(event, Switched):
            mon = state.p1 if event.side == "p1" else state.p2
            mon.marks &= ~marks.HAS_ACTED
            mon.last_move = NO_MOVE
        elif isinstance(event, MoveUsed):
            mon = state.p1 if event.side == "p1" else state.p2
            mon.marks |= marks.HAS_ACTED
            state.last_move = MOVES[event.move]
            if not event.cause.startswith("move:"):
                mon.last_move = state.last_move
    offer(state)


def own_side(view: View) -> i64:
    """The number of `view.me`."""
    return 1 if view.seat == "p2" else 0


@lru_cache(maxsize=64)
def _setup(rules: Format) -> Setup:
    return Setup(rules, (Team(()), Team(())), 0)


def _side(setup: Setup, seen: SideView, side: i64, spread: int) -> tuple[Pokemon, Side]:
    bench: list[Pokemon] = []
    for member in seen.team:
        bench.append(_pokemon(member, side, len(bench), spread))
    if len(bench) < seen.team_size:
        unseen = stand_in(setup.format.level)
        for slot in range(len(bench), seen.team_size):
            bench.append(fresh_pokemon(unseen, side, slot))
    active = bench.pop(seen.active_index)
    active.appeared = active.appeared or 1
    return active, Side(bench, switches_to(bench), NO_CONDITIONS, -1)


def _pokemon(seen: PokemonView, side: i64, slot: i64, spread: int) -> Pokemon:
    stats, ability, item, moves = seen.stats, seen.ability, seen.item, seen.moves
    move_ids = tuple([move.id for move in moves])
    form, tera_type = lasting_form(seen), seen.tera_type or ""
    build = guess_build(seen.species, seen.level, seen.gender, move_ids, ability, item, stats, spread, form, tera_type)
    mon = fresh_pokemon(build, side, slot)
    hp: i64 = seen.hp
    if stats is None:
        mon.hp = hp * mon.max_hp // 100 or (1 if hp else 0)
        mon.appeared = slot + 1
        mon.shown = ((1 << len(moves)) - 1) * shown.FIRST_MOVE
        if ability is not None:
            mon.shown |= mon.ability_bits()
        if item is not None:
            mon.shown |= shown.ITEM
    else:
        mon.hp = hp
        _copy_pp(mon, seen)
    mon.seen_hp = mon.hp
    if not hp:
        mon.marks |= marks.FAINTED
    if seen.terastallized:
        mon.marks |= marks.TERASTALLIZED
    if status := seen.status:
        mon.status = CONDITIONS[status]
    if mon.status is SLEEP:
        mon.status_count = _SLEEP_LEFT
        if "rest" in move_ids:  # A view does not say who put it to sleep.
            mon.marks |= marks.SLEEPS_BY_CHOICE
    return mon


def _copy_pp(mon: Pokemon, seen: PokemonView) -> None:
    for slot, move in enumerate(seen.moves):
        pp = move.pp
        mon.set_pp(slot, move.max_pp if pp is None else pp)


def _take_the_field(state: State, mon: Pokemon, side: SideView) -> None:
    seen = side.team[side.active_index]
    take_passing_form(mon, seen)
    _borrow_moves(state, mon, seen)
    if (types := body_types(seen)) != mon.body.type_names:
        mon.body = mon.body.with_types(types)
    mon.stages = pack_stages(seen.boosts)
    if not mon.hp:
        mon.marks |= marks.LEAVING
    if mon.pp != mon.build.full_pp:
        mon.marks |= marks.HAS_ACTED
    mon.volatiles = _conditions(state, mon, seen.volatiles)
    state.set_side(mon, state.side_of(mon).with_conditions(_conditions(state, mon, side.conditions)))


def _borrow_moves(state: State, mon: Pokemon, seen: PokemonView) -> None:
    """After Transform or Mimic, whose copy of a move has fewer PP."""
    body = mon.body
    copied: i64 = 0
    for slot, move in enumerate(seen.moves):
        if move.max_pp != body.moves[slot].max_pp:
            copied |= 1 << slot
    if seen.transformed:
        copied = 15
        body = model_of(state, mon, seen).build.body
    if copied:
        mon.body = Body(to_id(seen.transformed) or body.species, seen.types, body.stats, mon.body.moves, copied)
        mon.shown |= (mon.shown & 15 * shown.FIRST_MOVE) * shown.FIRST_COPIED_MOVE
        _copy_pp(mon, seen)


def _conditions(state: State, mon: Pokemon, seen: tuple[ConditionView, ...]) -> Conditions:
    return Conditions([_entry(state, mon, condition) for condition in seen]) if seen else NO_CONDITIONS


def _entry(state: State, mon: Pokemon, seen: ConditionView) -> Applied:
    condition, move = CONDITIONS[seen.id], MOVES[seen.move]
    since: i64 = seen.since
    count: i64 = seen.count
    until = since + condition.turns - 1 if condition.turns else 0
    if not condition.turns and not condition.shows_count:
        begun = begin_afresh(state, mon, Applied(condition, since, 0, 0, move), state.foe(mon), 0.5, NO_CHOICE)
        until, count = begun.until, begun.count
    # One that has outlasted its usual turns is taken to end with this one.
    return Applied(condition, since, state.turn if 0 < until < state.turn else until, count, move)


def begin_afresh(state: State, mon: Pokemon, seen: Applied, source: Pokemon, luck: float, queued: Choice) -> Applied:
    """The entry that the condition's own rules make, which has a hidden length and count that they can work with.

    `queued` is what its holder had yet to do as it began.
    """
    trial, condition = state.copy(), seen.condition
    trial.turn = seen.since
    trial.upkeep_done = False
    trial.luck = fixed_roll(luck)
    holder = trial.active(mon.side)
    holder.last_move = seen.move
    holder.marks &= ~marks.NEW
    holder.queued = queued
    condition.begin(trial, holder, seen.move, source.copy())
    for conditions in [trial.field, trial.side_of(holder).conditions]:
        if conditions.has(condition):
            return conditions.get(condition)
    return holder.volatiles.get(condition)
