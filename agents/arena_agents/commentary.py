"""What `arena-agent` prints: results on standard output, and troubles on standard error."""

import statistics
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from arena.cli.console import fail
from arena.cli.marks import marked
from arena.cli.printable import printable, printable_lines
from arena.cli.remote import note_loss
from arena.roster import EXPLAINED
from arena_agents.check import Findings
from arena_agents.ladder import Game, Outcome
from arena_agents.mind import AgentError
from arena_protocol import BudgetError
from arena_protocol.frames import End, Joined, Queued, ServerFrame


class _Commentary:
    """It speaks of the first connection, and of each outage once, however many games meet it."""

    def __init__(self) -> None:
        self._has_greeted = False
        self._is_lost = False

    def on_lost(self, why: str) -> None:
        if not self._is_lost:
            self._is_lost = True
            note_loss(why)

    def on_frame(self, frame: ServerFrame) -> None:
        if not isinstance(frame, Joined | Queued):
            return
        if not self._has_greeted:
            _greet(frame)
        elif self._is_lost:
            typer.echo("Connected again.", err=True)
        self._has_greeted, self._is_lost = True, False


class SeatCommentary(_Commentary):
    def on_end(self, end: End) -> None:
        if end.winner is None:
            fail(printable(f"The battle ended on turn {end.turn} without a result: {end.reason}."))
        result = "A draw" if end.winner == "draw" else f"{getattr(end.names, end.winner)} ({end.winner}) won"
        typer.echo(printable(f"{result} {_how(end)}."))


class LadderCommentary(_Commentary):
    def __init__(self) -> None:
        super().__init__()
        self._tally: Counter[Outcome] = Counter()

    @property
    def all_have_results(self) -> bool:
        return not (self._tally["failed"] or self._tally["unfinished"])

    def on_game(self, game: Game) -> None:
        self._tally[game.outcome] += 1
        line = f"Game {game.number}: {game.outcome}"
        if game.end is not None:
            line += f" {_how(game.end)}"
        if game.joined is not None:
            foe = "p2" if game.joined.seat == "p1" else "p1"
            seats = game.end or game.joined
            line += f", battle {game.joined.battle}, against  "
            line += marked(getattr(seats.names, foe), getattr(seats.verified, foe))
        typer.echo(printable(line))
        if game.error is not None and not isinstance(game.error, BudgetError):  # That is told once, at the end.
            _tell_cause(game.error)
            typer.echo(printable_lines(f"Game {game.number}: {game.error}"), err=True)

    def sum_up(self) -> None:
        if not self._has_greeted:
            return
        tally, total = self._tally, self._tally.total()
        counts = [f"{tally['won']} won", f"{tally['lost']} lost", f"{tally['drawn']} drawn"]
        counts += [f"{count} {outcome}" for outcome, count in tally.items() if outcome in ("unfinished", "failed")]
        typer.echo(f"{total} {'game' if total == 1 else 'games'}: {', '.join(counts)}.")


def note_trial(title: str) -> None:
    if sys.stderr.isatty():
        typer.echo(f"Playing {title}.", err=True)


def tell_findings(findings: Findings, seconds: float) -> None:
    if findings.problems:
        typer.echo(printable_lines(findings.trace + "\n".join(f"FAILED  {it}" for it in findings.problems)))
        return
    typer.echo(f"ok      All {len(findings.seconds)} answers were legal.")
    for situation in findings.expected:
        count = findings.situations[situation]
        typer.echo(f"ok      It met {situation} {count} times." if count else f"unseen  It never met {situation}.")
    median, slowest = 1000 * statistics.median(findings.seconds), 1000 * max(findings.seconds)
    typer.echo(f"ok      A choice took {median:.1f} ms at the median and {slowest:.1f} ms at most, of {seconds:g} s.")
    if findings.differences:
        typer.echo(f"DIFFERS It chose otherwise under the same seed, first in {findings.differences[0]}.")
        typer.echo("        Draw on self.rng or ARENA_SEED only, and count iterations, not time.")
    else:
        typer.echo("ok      It repeats under a seed.")


@contextmanager
def telling_cause() -> Iterator[None]:
    try:
        yield
    except AgentError as error:
        _tell_cause(error)
        raise


def _tell_cause(error: Exception) -> None:
    """The fault is in the author's code, so they need to see where."""
    if isinstance(error, AgentError) and error.__cause__ is not None and not isinstance(error.__cause__, EXPLAINED):
        traceback.print_exception(error.__cause__)


def _greet(frame: Joined | Queued) -> None:
    if isinstance(frame, Queued):
        where = f"Waiting on the {frame.format} ladder, rated {frame.rating:.0f}, as"
        typer.echo(printable(f"{where}  {marked(frame.name, frame.verified)}"), err=True)
    else:
        kind = "verified" if getattr(frame.verified, frame.seat) else "unverified"
        name = getattr(frame.names, frame.seat)
        typer.echo(printable(f"Joined battle {frame.battle}, {kind}, as {name} ({frame.seat})."))


def _how(end: End) -> str:
    return f"on turn {end.turn}" + ("" if end.reason == "rules" else f" ({end.reason})")
