"""A stored battle as one viewer saw it, read from the stored states and events alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from arena import engine
from arena.replay.record import Record
from arena_protocol import Event, View
from arena_protocol.events import TurnStarted

VIEWERS: Final = {"p1": 0, "p2": 1, "spectator": engine.SPECTATOR, "all": engine.EVERYTHING}


class PlaybackError(ValueError):
    """The battle cannot be shown as asked. The message is for the user."""


def play_back(record: Record, viewer: str | None = None, from_turn: int = 1) -> Iterator[tuple[list[Event], View]]:
    """Each step's events, and the view after them. Raises `PlaybackError`, at once or on reaching a damaged step.

    `viewer` is a key of `VIEWERS`. While a battle runs or is withheld only "spectator" is allowed, and is the default;
    then it is "all". From a later turn, the first step is cut down to the `turn` event that opens it.
    """
    if record.secrecy and viewer not in (None, "spectator"):
        raise PlaybackError(f"{record.secrecy}, so only the spectator's view can be shown.")
    first = step_that_opens(record, from_turn)
    return _steps(record, VIEWERS[viewer or ("spectator" if record.secrecy else "all")], first)


def step_that_opens(record: Record, turn: int) -> int:
    """The number of the first step that `play_back` gives from `turn`. Raises `PlaybackError`."""
    return 0 if turn <= 1 else find_turn(record, turn)


def find_turn(record: Record, turn: int) -> int:
    """The number of the step after which `turn` is chosen. Raises `PlaybackError`."""
    last_turn = 0
    for number, step in enumerate(record.steps):
        with _reading(number):
            events = engine.decode_events(step.events)
        last_turn = next((event.turn for event in events if isinstance(event, TurnStarted)), last_turn)
        if last_turn == turn:
            return number
    raise PlaybackError(f"This battle has no turn {turn}: its last is turn {last_turn}.")


def view_after(record: Record, step: int) -> View:
    """With nothing hidden. Raises `PlaybackError`."""
    if record.secrecy:
        raise PlaybackError(f"{record.secrecy}.")
    with _reading(step):
        state = engine.decode_position(engine.decode_setup(record.setup), record.steps[step].position)
        return engine.view(state, engine.EVERYTHING)


def _steps(record: Record, viewer: int, first: int) -> Iterator[tuple[list[Event], View]]:
    if not record.steps:
        return
    with _reading(0):
        setup = engine.decode_setup(record.setup)
    for number, step in enumerate(record.steps[first:], first):
        with _reading(number):
            events = engine.view_events(engine.decode_events(step.events), viewer)
            view = engine.view(engine.decode_position(setup, step.position), viewer)
        yield events[-1:] if number == first > 0 else events, view


@contextmanager
def _reading(number: int) -> Iterator[None]:
    try:
        yield
    except (engine.CorruptStateError, ArithmeticError) as error:  # A file can hold any number, such as 0 max HP.
        raise PlaybackError(f"Step {number} of this battle is damaged, and cannot be shown.") from error
