"""The parts of `arena replay --fork`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import typer

from arena.cli.console import fail
from arena.cli.printable import printable
from arena.lab.bench.replays import is_game_file
from arena.lab.bench.results import read_run
from arena.lab.fork import Change, ForkError, fork_battle
from arena.lab.runs.folder import RunError
from arena.replay.choices import choice_name
from arena.replay.files import ReplayFileError, check_replay_path, write_replay
from arena.replay.narration import describe_result
from arena.replay.playback import view_after
from arena.replay.record import Record
from arena.replay.vocabulary import player_name
from arena_protocol import SEATS


def check_destination(path: Path, source: Path | None) -> Path:
    """Before any play, which may cost money."""
    if source and os.path.exists(path) and path.samefile(source):
        fail(printable(f"{path} is the original battle. Save the fork under another name."))
    try:
        check_replay_path(path)
    except ReplayFileError as error:
        fail(printable(str(error)))
    return path


def play_fork(
    record: Record, source: Path | None, turn: int, changes: tuple[Change, Change], seed: int | None
) -> Record:
    try:
        return fork_battle(record, turn, changes, seed, _specs_in_run(record, source))
    except ForkError as error:
        fail("\n".join(map(printable, str(error).splitlines())))


def save_fork(path: Path, forked: Record) -> None:
    try:
        write_replay(path, forked)
    except ReplayFileError as error:
        fail(printable(str(error)))
    typer.echo(printable(f"Saved the fork in {path}"))


def compare(record: Record, forked: Record, viewer: str | None) -> Iterator[str]:
    """Where the two part, and how each ends."""
    yield ""
    pairs = enumerate(zip(record.steps, forked.steps, strict=False))
    number = next((number for number, (old, new) in pairs if (old.choices, old.events) != (new.choices, new.events)), 0)
    if number:
        before, old, new = view_after(record, number - 1), record.steps[number].choices, forked.steps[number].choices
        differences = [
            f"{player_name(record.names, seat)} chooses {choice_name(now, side, before.preview)} "
            f"in place of {choice_name(was, side, before.preview)}"
            for seat, side, was, now in zip(SEATS, (before.p1, before.p2), old, new, strict=True)
            if was and now and was != now and viewer in (None, "all", seat)
        ]
        if old == new:
            differences = ["the same choices meet other dice"]
        yield f"The battles part on turn {before.turn}{': ' * bool(differences)}{', and '.join(differences)}."
    else:
        yield "The fork goes just as the original did, for as long as both last."
    yield f"Original: {_outcome(record)}"
    yield f"Fork:     {_outcome(forked)}"
    yield "The result is the same." if record.winner == forked.winner else "The result changes."


def _outcome(record: Record) -> str:
    last = view_after(record, -1)
    left = [sum(not mon.fainted for mon in side.team) for side in (last.p1, last.p2)]
    result = describe_result(record.winner, record.reason, record.names)
    return f"{result} It ends on turn {last.turn}, with {left[0]} Pokémon left for p1 and {left[1]} for p2."


def _specs_in_run(record: Record, source: Path | None) -> list[str] | None:
    """A game file names its entrants, and the run that it lies in knows their agents."""
    if source and is_game_file(source):
        with suppress(RunError, KeyError):
            config = read_run(source.resolve().parent.parent).config
            return [config.entrant(name).agent for name in (record.names.p1, record.names.p2)]
    return None
