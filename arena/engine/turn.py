"""The turn loop: from a pair of choices to the next point at which a side must choose."""

from typing import Final, cast

from mypy_extensions import i64

from arena.engine import hooks, marks
from arena.engine.applied import NO_CONDITIONS
from arena.engine.battle_setup import Setup
from arena.engine.body import Build
from arena.engine.cause import TURN_LIMIT
from arena.engine.checkpoints import is_over, settle, update
from arena.engine.choices import IllegalChoiceError, check_choice, offer
from arena.engine.condition import NO_CONDITION
from arena.engine.dice import EFFECT_TIE, FREE_LUCK, fixed_roll
from arena.engine.formats import Format, get_format
from arena.engine.move import NO_CHOICE, NO_MOVE, Choice
from arena.engine.moving import take_move
from arena.engine.order import faster, first_to_act
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.preview import open_preview, put_in_front
from arena.engine.side import Side, switches_to
from arena.engine.state import NO_EVENTS, NOBODY, State
from arena.engine.switching import announce_entry, drag_out, revive, run_entries, switch
from arena.engine.team import Team
from arena.engine.tera import terastallize
from arena.engine.upkeep import run_upkeep
from arena_protocol.events import BattleEnded, Event, TurnStarted

_TURN_STARTS: Final = [TurnStarted(turn) for turn in range(256)]  # events never change, so battles share these


def start(
    format: str | Format, team1: Team, team2: Team, seed: int, luck: float | None = None
) -> tuple[State, list[Event]]:
    """The state once both leads have entered, and the events of their entry; or that of team preview, if there is one.

    It does not check that the teams are legal in the format, but raises `UnplayableTeamError` for an effect that the
    engine lacks. `luck` is as for `fix_luck`.
    """
    setup = Setup(get_format(format) if isinstance(format, str) else format, (team1, team2), seed)
    first, second = team1.builds(setup.format.level), team2.builds(setup.format.level)
    p1, p2 = fresh_pokemon(first[0], 0, 0), fresh_pokemon(second[0], 1, 0)
    state = State(
        setup, p1, p2, _fresh_side(first, 0), _fresh_side(second, 1),
        NO_CONDITIONS, NO_CONDITION, NO_CONDITION, NO_MOVE, [],
    )  # fmt: skip
    if luck is not None:
        state.luck = fixed_roll(luck)
    if setup.format.preview:
        state.refresh()
        open_preview(state)
    else:
        _send_leads(state)
        _play_on(state)
    return _hand_over(state)


def resolve(state: State, choice1: Choice | None, choice2: Choice | None) -> tuple[State, list[Event]]:
    """The next state, and the events that led to it with nothing hidden. `state` is left as it was.

    Pass `None` for a side that does not act. Raises `IllegalChoiceError` for a choice that is not in `legal`.
    """
    if state.winner is not None:
        raise IllegalChoiceError("The battle is over.")
    check_choice(state, state.p1, choice1)
    check_choice(state, state.p2, choice2)
    state = state.copy()
    if state.p1.marked(marks.PREVIEWING) and choice1 is not None and choice2 is not None:
        put_in_front(state, state.p1, choice1.slot)
        put_in_front(state, state.p2, choice2.slot)
        _send_leads(state)
        _play_on(state)
    elif (state.p1.marks | state.p2.marks) & marks.LEAVING:
        _replace(state, choice1, choice2)
        if _wrap_up(state):
            _play_on(state)
    else:
        state.upkeep_done = False
        _queue(state, state.p1, choice1)
        _queue(state, state.p2, choice2)
        _play_on(state)
    return _hand_over(state)


def fix_luck(state: State, luck: float | None) -> State:
    """A copy in which every roll comes out as `luck`, from 0 up to 1; `None` goes back to the seed's dice.

    A chance p then happens if `luck` < p, and damage is (100 - floor(16 * luck)) percent.
    """
    state = state.copy()
    state.luck = FREE_LUCK if luck is None else fixed_roll(luck)
    return _hand_over(state)[0]


def _send_leads(state: State) -> None:
    state.refresh()
    announce_entry(state, state.p1, False)
    announce_entry(state, state.p2, False)


def _fresh_side(builds: list[Build], side: i64) -> Side:
    bench = [fresh_pokemon(builds[slot], side, slot) for slot in range(1, len(builds))]
    return Side(bench, switches_to(bench), NO_CONDITIONS, -1)


def _hand_over(state: State) -> tuple[State, list[Event]]:
    offer(state)
    events, state.events = state.events, NO_EVENTS
    return state, cast(list[Event], events)


def _queue(state: State, mon: Pokemon, choice: Choice | None) -> None:
    if choice is not None:
        mon.queued = choice
        if choice.move is not None:
            for effect in state.effects(mon, hooks.BRACKET):
                effect.bracket(state, mon)


def _replace(state: State, choice1: Choice | None, choice2: Choice | None) -> None:
    p2_first = choice1 is not None and choice2 is not None and faster(state, EFFECT_TIE) is state.p2
    if choice2 is not None and p2_first:
        _call_up(state, state.p2, choice2.slot)
    if choice1 is not None:
        _call_up(state, state.p1, choice1.slot)
    if choice2 is not None and not p2_first:
        _call_up(state, state.p2, choice2.slot)


def _call_up(state: State, mon: Pokemon, slot: i64) -> None:
    if mon.marked(marks.REVIVING):
        revive(state, mon, slot)
    else:
        switch(state, mon, slot, False)


def _play_on(state: State) -> None:
    while True:
        if (state.p1.marks | state.p2.marks) & marks.ENTERING:
            run_entries(state)
        elif state.p1.queued is not NO_CHOICE or state.p2.queued is not NO_CHOICE:
            _act(state)
        elif not state.upkeep_done:
            run_upkeep(state)
        else:
            _begin_next_turn(state)
            return
        if not _wrap_up(state):
            return


def _act(state: State) -> None:
    p1, p2 = state.p1, state.p2
    mon = p2 if p1.queued is NO_CHOICE else p1 if p2.queued is NO_CHOICE else first_to_act(state)
    choice = mon.queued
    if choice.move is None:
        mon.queued = NO_CHOICE
        switch(state, mon, choice.slot, False)
        return
    if p1.queued.tera or p2.queued.tera:
        _terastallize(
            state, faster(state, EFFECT_TIE) if p1.queued.tera and p2.queued.tera else p1 if p1.queued.tera else p2
        )
        return
    _get_ready(state, mon)
    _get_ready(state, state.foe(mon))
    mon.queued = NO_CHOICE
    take_move(state, mon, choice.move)


def _terastallize(state: State, mon: Pokemon) -> None:
    """An action of its own, after the switches and before the moves."""
    mon.queued = mon.queued.plain
    terastallize(state, mon)
    settle(state)


def _get_ready(state: State, mon: Pokemon) -> None:
    move = mon.queued.move
    if move is not None and not mon.marked(marks.READY):
        mon.marks |= marks.READY
        move.on_turn_start(state, mon)


def _wrap_up(state: State) -> bool:
    """After each action. Says whether play goes on without a new choice."""
    if is_over(state):
        return False
    if state.p1.marked(marks.DRAGGED):
        drag_out(state, state.p1)
    if state.p2.marked(marks.DRAGGED):
        drag_out(state, state.p2)
    if state.breaker != NOBODY:
        state.breaker = NOBODY
        state.refresh()
    if is_over(state):
        return False
    p1, p2 = state.p1, state.p2
    if state.upkeep_done and not (p1.marks | p2.marks) & marks.ENTERING:
        if not p1.hp:
            p1.marks |= marks.LEAVING
        if not p2.hp:
            p2.marks |= marks.LEAVING
    update(state)
    return not (p1.marks | p2.marks) & marks.LEAVING


def _begin_next_turn(state: State) -> None:
    if state.turn >= state.setup.turn_limit:
        state.winner = "draw"
        state.log(BattleEnded("draw", TURN_LIMIT.tag))
        return
    _forget_turn(state, state.p1)
    _forget_turn(state, state.p2)
    state.turn += 1
    state.rolls1 = state.rolls2 = 0
    state.log(_TURN_STARTS[state.turn] if state.turn < len(_TURN_STARTS) else TurnStarted(state.turn))


def _forget_turn(state: State, mon: Pokemon) -> None:
    # What the leads did to each other on entry still counts as happening on turn 1.
    forgotten: i64 = marks.THIS_TURN if state.turn else marks.NEW
    kept = mon.marks & ~(forgotten | marks.LAST_MOVE_FAILED | marks.LAST_MOVE_WORKED)
    if mon.marked(marks.MOVE_FAILED):
        kept |= marks.LAST_MOVE_FAILED
    if mon.marked(marks.MOVE_WORKED):
        kept |= marks.LAST_MOVE_WORKED
    mon.marks = kept
    mon.damage_taken = 0
