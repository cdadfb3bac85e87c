"""The benchmark's rows in the ledger."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from arena.lab.bench.results import Attempt, Game, Outcome, Run, Side, covers
from arena.lab.runs.folder import read_file
from arena.lab.runs.ledger import Entry, Lane, Value
from arena_protocol import SEATS

SUMMARY: Final = (
    "SELECT entrant, status, count(*) AS attempts, count(excluded) AS excluded FROM attempts GROUP BY entrant, status"
)

_FACTS: Final = (
    *(f"{name} TEXT" for name in ("game", "entrant", "opponent", "seat", "team")),
    "seed_index INTEGER",
    *(f"{name} TEXT" for name in ("harness", "model", "status", "cause", "culprit", "message", "excluded")),
    "surplus INTEGER",
    *(f"{name} TEXT" for name in ("stamp", "engine_commit", "battle")),
    "began REAL",
    "ended REAL",
)
_MEASURED: Final = ("score REAL", "reason TEXT", "turns INTEGER", "seconds REAL", "choices INTEGER", "by_clock INTEGER")
_REPORTED: Final = (
    *(f"{name} INTEGER" for name in ("decisions", "fallbacks", "retries", "input_tokens", "output_tokens")),
    "cost REAL",
)


def lane_of(run: Run) -> Lane:
    context = run.exclusions, run.manifest.early_stops, list(run.config.teams), run.config.entrants
    return Lane(_FACTS, _MEASURED, _REPORTED, partial(_entries, run), context)


def _entries(run: Run, path: Path) -> Iterator[Entry]:
    outcome: Outcome = read_file(path, Game) if path.parent == run.folder.results else read_file(path, Attempt)
    at, stamp = outcome.at, outcome.stamp
    status = "finished" if isinstance(outcome, Game) else "unfinished" if outcome.is_unfinished else "failed"
    excluded = "; ".join(it.reason for it in run.exclusions if covers(it, at)) or None
    shared = excluded, run.is_surplus(at), stamp.label, stamp.commit or None, outcome.battle or None
    outside = [it.id for it in run.config.entrants if it.is_outside]
    for number, side in enumerate(outcome.sides):
        entrant = at.entrants[number]
        place = at.name, entrant, at.entrants[1 - number], SEATS[number], at.team, at.index
        fault = min(outcome.faults, key=lambda it: it.entrant != entrant, default=None)  # Its own, if it has one.
        why = (None, None, None) if fault is None else (fault.cause, fault.entrant or None, fault.message)
        made_of = side.profile.harness, side.profile.model or None
        result = (outcome.score(number), outcome.reason) if isinstance(outcome, Game) else (None, None)
        seconds = None if entrant in outside else side.seconds  # Nobody timed it.
        yield Entry(
            (*place, *made_of, status, *why, *shared, outcome.began, outcome.ended),
            (*result, outcome.turn, seconds, side.choices, side.by_clock),
            _reported(side),
        )


def _reported(side: Side) -> tuple[Value, ...] | None:
    """The cost is unknown if that of any call is."""
    if not (side.decisions or side.fallbacks):
        return None
    costs = [it.cost for it in side.decisions if it.cost is not None or it.input_tokens or it.output_tokens]
    return (
        len(side.decisions),
        side.fallbacks,
        sum(it.retries for it in side.decisions),
        sum(it.input_tokens for it in side.decisions),
        sum(it.output_tokens for it in side.decisions),
        None if None in costs or not costs else sum(filter(None, costs)),
    )
