"""Playing a stored battle again, to see that it is what the rules give."""

from typing import Final, Literal, get_args

from msgspec import Struct

from arena import engine
from arena.replay.record import UNREADABLE_STEP, Record, Step, is_well_formed
from arena.replay.stepping import format_to_play, play_step
from arena_protocol import SEATS
from arena_protocol.api import Reason

LOSSES: Final[tuple[Reason, ...]] = ("resigned", "timeout", "absent", "forfeit")


class Verdict(Struct, frozen=True):
    """`step` is the first step that differs, where the fault lies in one. `detail` never holds a seed or a team."""

    outcome: Literal["verified", "failed", "other rules"]
    detail: str = ""
    step: int | None = None


class _MismatchError(Exception):
    def __init__(self, detail: str, step: int | None = None) -> None:
        self.verdict = Verdict("failed", detail if step is None else f"step {step}: {detail}", step)


def verify(record: Record) -> Verdict:
    """Re-simulate from the stored set-up and choices, and compare each step's bytes, the format and the result."""
    if not is_well_formed(record):
        number = next((number for number, step in enumerate(record.steps) if not is_well_formed(step)), None)
        unreadable = number is not None and record.steps[number] == UNREADABLE_STEP
        detail = "its stored bytes are damaged" if unreadable else "it holds a value of the wrong kind"
        return _MismatchError(detail, number).verdict
    if record.rules_version != engine.RULES_VERSION:
        return other_rules(record.rules_version)
    try:
        _check_result(record, _replay(record) if record.steps else None)
    except _MismatchError as mismatch:
        return mismatch.verdict
    return Verdict("verified")


def other_rules(version: int) -> Verdict:
    return Verdict("other rules", f"stored under rules version {version}, and this engine has {engine.RULES_VERSION}")


def _replay(record: Record) -> engine.State:
    try:
        setup = engine.decode_setup(record.setup)
        state, events = engine.start(format_to_play(setup), setup.teams[0], setup.teams[1], setup.seed)
    except ValueError as error:
        raise _MismatchError("the stored set-up cannot be played", 0) from error
    if engine.encode_setup(state) != record.setup:
        raise _MismatchError("the stored set-up differs from the re-simulated one", 0)
    if record.format != setup.format.id:
        raise _MismatchError(f"the battle is recorded as {record.format[:40]!r}, but was played as {setup.format.id!r}")
    if record.steps[0].choices != (None, None):
        raise _MismatchError("it has choices, but a battle opens with the leads entering", 0)

    for number, step in enumerate(record.steps):
        if number > 0:
            if state.winner is not None:
                raise _MismatchError("it comes after the end of the battle", number)
            try:
                state, events = play_step(state, step.choices, record.fork)
            except engine.IllegalChoiceError as error:
                raise _MismatchError("the stored choices are not legal there", number) from error
        _compare(step, number, engine.encode_position(state), engine.encode_events(events))
    return state


def _compare(step: Step, number: int, position: bytes, events: bytes) -> None:
    if step.position != position:
        raise _MismatchError("the stored state differs from the re-simulated one", number)
    if step.events != events:
        raise _MismatchError("the stored events differ from the re-simulated ones", number)
    if [choice is None for choice in step.choices] != [chooser is None for chooser in step.choosers]:
        raise _MismatchError("the record of who chose does not fit the choices", number)


def _check_result(record: Record, last: engine.State | None) -> None:
    """A battle that the rules have not decided may have been ended by a resignation or the clock, either way."""
    if last is not None and last.winner is not None:
        if (record.winner, record.reason) != (last.winner, "rules"):
            recorded = f"{record.winner or 'none'} ({record.reason[:40] or 'not ended'})"
            raise _MismatchError(f"the recorded result is {recorded}, but the steps give {last.winner} (rules)")
    elif record.reason == "rules":
        raise _MismatchError("it is missing: the steps stop before the recorded end", len(record.steps))
    elif record.winner is not None and not record.reason:
        raise _MismatchError("a winner is recorded, but the battle has not ended")
    elif record.reason and record.reason not in get_args(Reason):
        raise _MismatchError(f"no battle ends for the reason {record.reason[:40]!r}")
    elif record.winner not in (SEATS if record.reason in LOSSES else (None,)):
        raise _MismatchError(f"the recorded result is {record.winner or 'none'}, which {record.reason!r} cannot give")
