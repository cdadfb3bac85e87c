"""`arena replay`, `arena export` and `arena verify`: the commands for stored battles."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from arena.cli.console import fail
from arena.cli.printable import printable

if TYPE_CHECKING:
    from arena.replay.record import Record
    from arena.replay.verify import Verdict

DEFAULT_DB: Final = "arena.db"
EXIT_OTHER_RULES: Final = 3

_SOURCES: Final = "A stored battle's id, a replay file, or a benchmark's game file."
_CHOICE: Final = "What {} does instead, such as surf or 'switch 2'. Repeat it for the choices that follow."

app = typer.Typer()


class Viewer(StrEnum):
    P1 = "p1"
    P2 = "p2"
    SPECTATOR = "spectator"
    ALL = "all"


Database = Annotated[str, typer.Option("--db", metavar="PATH", help="The database that holds the battle.")]


def _for_fork(metavar: str, text: str, **limits: Any) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="What if", **limits)


@app.command()
def replay(
    battle: Annotated[str, typer.Argument(metavar="ID_OR_FILE", help=_SOURCES)],
    db: Database = DEFAULT_DB,
    from_turn: Annotated[int | None, typer.Option(metavar="N", min=0, help="Begin at this turn.")] = None,
    view: Annotated[
        Viewer | None,
        typer.Option(case_sensitive=False, help="Whose view to show.", show_default="all, once the battle has ended"),
    ] = None,
    fork: Annotated[int | None, _for_fork("TURN", "Play on from this turn, and compare the outcomes.")] = None,
    p1_choice: Annotated[list[str] | None, _for_fork("CHOICE", _CHOICE.format("p1"))] = None,
    p2_choice: Annotated[list[str] | None, _for_fork("CHOICE", _CHOICE.format("p2"))] = None,
    p1_agent: Annotated[str | None, _for_fork("SPEC", "Who plays on for p1.")] = None,
    p2_agent: Annotated[str | None, _for_fork("SPEC", "Who plays on for p2.")] = None,
    seed: Annotated[int | None, _for_fork("N", "Roll other dice from that turn on.", min=0, max=2**63 - 1)] = None,
    out: Annotated[Path | None, _for_fork("FILE", "The file or folder to save the fork in.")] = None,
) -> None:
    """Show a stored battle, with HP bars and plain English, or play on from one of its turns."""
    if fork is None:
        if p1_choice or p2_choice or p1_agent or p2_agent or seed is not None or out:
            fail("A choice, an agent, --seed and --out are for a fork. Add --fork TURN.")
        _show(_find(battle, db), view, 1 if from_turn is None else from_turn)
        return

    from arena.cli.fork import check_destination, compare, play_fork, save_fork
    from arena.lab.fork import Change

    record, source = _find(battle, db), Path(battle) if _is_file_name(battle) else None
    path = out and check_destination(_inside(out, battle, f"-fork-{fork}.replay"), source)
    changes = Change(p1_choice or [], p1_agent), Change(p2_choice or [], p2_agent)
    forked = play_fork(record, source, fork, changes, seed)
    try:
        _show(forked, view, fork if from_turn is None else from_turn)
        for line in compare(record, forked, view):
            typer.echo(printable(line))
    finally:  # A model's play is paid for, even if the reader of this output has gone.
        if path:
            save_fork(path, forked)


def _show(record: "Record", view: Viewer | None, from_turn: int) -> None:
    from arena.cli.screen import Screen
    from arena.replay.narration import describe_choosers, describe_fork
    from arena.replay.playback import PlaybackError, play_back, step_that_opens

    screen = Screen(record.names)
    try:
        steps = play_back(record, view, from_turn)
        first = step_that_opens(record, from_turn)
        screen.title(record.id, record.format)
        if record.fork:
            screen.note(describe_fork(record))
        screen.players(record.verified)
        for number, (events, seen) in enumerate(steps, first):
            if number == first:
                screen.teams(seen)
            else:
                for sentence in describe_choosers(record.steps[number], record.names):
                    screen.note(f"  {sentence}")
            screen.step(events, seen)
    except PlaybackError as error:
        fail(printable(str(error)))
    if record.reason:
        screen.result(record.winner, record.reason)
        if record.detail:
            screen.note(record.detail)
    else:
        screen.note("This battle has not ended.")


@app.command()
def export(
    battle: Annotated[str, typer.Argument(metavar="ID_OR_FILE", help=_SOURCES)],
    db: Database = DEFAULT_DB,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The file or folder to write to.", show_default="ID.replay")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Write ID.html, a page that plays offline, instead.")] = False,
    showdown: Annotated[
        bool, typer.Option("--showdown", help="Write ID.log, which Showdown's replay tools read, instead.")
    ] = False,
) -> None:
    """Write a battle to a replay file, which needs no database to be shown or verified."""
    from arena.replay.files import ReplayFileError, write_replay, write_whole
    from arena.replay.playback import PlaybackError
    from arena.scenes.offline import OPENING, replay_page

    if html and showdown:
        fail("--html and --showdown write different files. Give one of them.")
    record = _find(battle, db)
    path = _inside(out or Path(), battle, ".html" if html else ".log" if showdown else ".replay")
    try:
        if html:
            from arena.lab.decisions.review import review_battle, review_file

            review = review_file(Path(battle), record) if _is_file_name(battle) else review_battle(db, record)
            write_whole(path, replay_page(record, review), OPENING)
        elif showdown:
            from arena.showdown.export import LOG_OPENING, replay_log

            write_whole(path, replay_log(record), LOG_OPENING)
        else:
            write_replay(path, record)
    except (ReplayFileError, PlaybackError) as error:
        fail(printable(str(error)))
    typer.echo(printable(str(path)))


@app.command()
def verify(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Replay or game files.")] = None,
    db: Annotated[
        str | None, typer.Option(metavar="PATH", help="A database to check.", show_default="arena.db, with no FILE")
    ] = None,
) -> None:
    """Re-simulate stored battles and compare them byte for byte.

    Exits with 0 if all are verified, 1 if any fails, and 3 if none fails but some are of another rules version.
    """
    from itertools import chain

    counts: Counter[str] = Counter()
    in_database = _check_database(db or DEFAULT_DB) if db or not files else ()
    for name, verdict in chain(_check_files(files or []), in_database):
        counts[verdict.outcome] += 1
        if verdict.outcome != "verified":
            label = "FAILED" if verdict.outcome == "failed" else "not checked"
            typer.echo(printable(f"{name}: {label}: {verdict.detail}"))
    wording = {"failed": "failed", "other rules": "of another rules version"}
    rest = "".join(f"; {counts[outcome]} {words}" for outcome, words in wording.items() if counts[outcome])
    typer.echo(
        f"{counts['verified']} of {counts.total()} {'battle' if counts.total() == 1 else 'battles'} verified{rest}."
    )
    raise typer.Exit(1 if counts["failed"] else EXIT_OTHER_RULES if counts["other rules"] else 0)


def _check_files(paths: list[Path]) -> Iterator[tuple[str, "Verdict"]]:
    from arena.lab.bench.replays import is_game_file, read_game, verify_game
    from arena.replay.files import ReplayFileError, read_replay
    from arena.replay.verify import Verdict, verify

    for path in paths:
        try:
            yield str(path), verify_game(read_game(path)) if is_game_file(path) else verify(read_replay(path))
        except ReplayFileError as error:
            yield str(path), Verdict("failed", str(error))


def _check_database(db: str) -> Iterator[tuple[str, "Verdict"]]:
    from arena.replay.verify import verify
    from arena.store import StoreError, read_records

    try:
        for record in read_records(db):
            yield f"battle {record.id}", verify(record)
    except StoreError as error:
        fail(printable(str(error)))


def _is_file_name(text: str) -> bool:
    """No id has a dot or a slash, so a mistyped file name is reported as that."""
    import os

    return os.path.isfile(text) or any(mark in text for mark in ("/", ".", os.sep))


def _inside(out: Path, battle: str, ending: str) -> Path:
    """In a folder, the file is named after what the user typed: the id inside a file could name any path."""
    import os

    return out / f"{Path(battle.strip()).stem}{ending}" if os.path.isdir(out) else out


def _find(battle: str, db: str) -> "Record":
    return _from_file(Path(battle)) if _is_file_name(battle) else _from_database(db, battle)


def _from_file(path: Path) -> "Record":
    from arena.lab.bench.replays import is_game_file, read_game, record_of
    from arena.replay.files import ReplayFileError, read_replay

    try:
        return record_of(read_game(path)) if is_game_file(path) else read_replay(path)
    except ReplayFileError as error:
        fail(printable(f"{path}: {error}"))


def _from_database(db: str, battle: str) -> "Record":
    from arena.replay.record import is_well_formed
    from arena.store import StoreError, read_records

    try:
        (record,) = read_records(db, [battle.strip()])
    except StoreError as error:
        fail(printable(str(error)))
    if not is_well_formed(record):
        fail("The stored battle is damaged. `arena verify` says where.")
    return record
