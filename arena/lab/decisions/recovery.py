"""What was played in a record that holds states but no choices, found by playing each legal pair again."""

from collections.abc import Iterator
from itertools import product
from typing import Final, NamedTuple

from msgspec.structs import replace

from arena import engine
from arena.engine import Choice, State
from arena.replay.record import Chooser, Record, Step
from arena.replay.stepping import format_to_play, on_its_dice
from arena_protocol import Event

_NOBODY: Final = (None, None)

Fits = dict[tuple[int, int], tuple[str, ...]]


class RecoveryError(ValueError):
    """The message is for the user."""


class Recovery(NamedTuple):
    """`record` has every step, with its choices and events. The keys of the other two are (step, side).

    `found` are the choices that the states settle. `ambiguous` has all that fit each of the others; there `record`
    holds one of them only so that it can be played through, and it must not be taken for what was chosen.
    """

    record: Record
    found: frozenset[tuple[int, int]]
    ambiguous: Fits


class _Link(NamedTuple):
    choices: tuple[str | None, str | None]
    events: list[Event]
    state: State


_Path = tuple[_Link, ...]


def lacks_choices(record: Record) -> bool:
    return any(step.choices == _NOBODY for step in record.steps[1:])


def recover(record: Record) -> Recovery:
    """Any step may be without its choices, choosers and events, and those in the middle of a turn may be missing.

    It needs this engine's rules version. Raises `RecoveryError` if the rules do not lead from one state to the next.
    """
    try:
        setup = engine.decode_setup(record.setup)
        state, events = engine.start(format_to_play(setup), setup.teams[0], setup.teams[1], setup.seed)
        targets = [engine.decode_position(setup, step.position) for step in record.steps]
    except ValueError:
        raise RecoveryError("Its set-up or one of its states cannot be read.") from None
    if not targets or record.steps[0].position != engine.encode_position(state):
        raise RecoveryError("Its first state is not the one that its seed and teams give.")

    steps = [replace(record.steps[0], events=engine.encode_events(events))]
    found: set[tuple[int, int]] = set()
    ambiguous: Fits = {}
    for number, stored in enumerate(record.steps[1:], 1):
        if stored.choices != _NOBODY:
            steps.append(stored)
            continue
        state = on_its_dice(targets[number - 1], record.fork)
        paths = _with_its_events(list(_paths(state, targets[number], stored.position)), stored.events)
        if not paths:
            raise RecoveryError(f"No legal choices within one turn lead from its state {number - 1} to the next.")
        for place, link in enumerate(paths[0]):
            for side in (0, 1):
                if link.choices[side] is None:
                    continue
                if fits := _rivals(paths, place, side):
                    ambiguous[len(steps), side] = fits
                else:
                    found.add((len(steps), side))
            steps.append(_step(link, stored))
    return Recovery(replace(record, steps=steps), frozenset(found), ambiguous)


def _paths(state: State, target: State, position: bytes) -> Iterator[_Path]:
    """Every way to the target that begins no new turn on the way."""
    if state.winner is not None:
        return
    for first, second in product(_options(state, 0), _options(state, 1)):
        after, events = engine.resolve(state, first, second)
        if _looks_like(after, target) and engine.encode_position(after) == position:
            yield (_link(first, second, events, after),)
        elif after.turn == state.turn and _may_lead_to(after, target):
            for rest in _paths(after, target, position):
                yield (_link(first, second, events, after), *rest)


def _rivals(paths: list[_Path], place: int, side: int) -> tuple[str, ...]:
    """Nothing if every path has the seat make the same choice here, from the same view. Else all that they have."""
    fits = {path[place].choices[side] if place < len(path) else None for path in paths}
    if len(fits) == 1:
        views = [engine.view(path[place - 1].state, side) for path in paths] if place and paths[1:] else []
        if all(view == views[0] for view in views):
            return ()
    return tuple(sorted(filter(None, fits)))


def _options(state: State, side: int) -> list[Choice | None]:
    return [*engine.legal(state, side)] or [None]


def _looks_like(state: State, target: State) -> bool:
    """Far quicker than encoding."""
    return all(a.pp == b.pp and a.hp == b.hp for a, b in ((state.p1, target.p1), (state.p2, target.p2)))


def _may_lead_to(state: State, target: State) -> bool:
    """None is revived in the turn that it fell, or changes its place in the order of appearance once it has one."""
    for mon in (state.p1, state.p2):
        later = target.team_of(mon)[mon.slot]
        if mon.appeared not in (0, later.appeared) or (later.hp and not mon.hp):
            return False
    return True


def _with_its_events(paths: list[_Path], stored: bytes) -> list[_Path]:
    """Events that were kept can tell more than the state, such as which move a Taunt stopped."""
    told = [path for path in paths if engine.encode_events([it for link in path for it in link.events]) == stored]
    return told or paths


def _link(first: Choice | None, second: Choice | None, events: list[Event], state: State) -> _Link:
    return _Link((None if first is None else first.text, None if second is None else second.text), events, state)


def _step(link: _Link, stored: Step) -> Step:
    def chooser(side: int) -> Chooser | None:
        return None if link.choices[side] is None else stored.choosers[side] or "agent"

    events, position = engine.encode_events(link.events), engine.encode_position(link.state)
    return Step(link.choices, (chooser(0), chooser(1)), events, position)
