"""Recording that some games are not to count."""

from itertools import chain

from arena.lab.bench.results import Run, covers
from arena.lab.runs.folder import Exclusion, RunError


def exclude(run: Run, match: dict[str, str], reason: str) -> int:
    """How many of the plan's games it covers, played or not. Raises `RunError`, and then records nothing."""
    if not match:
        raise RunError("Say what to exclude, with --game, --entrant, --team or --index.")
    if not reason.strip():
        raise RunError("An exclusion needs a reason.")
    if not all(text.isprintable() for text in (" ".join(reason.split()), *match.values())):
        raise RunError("The reason and the names must be printable text.")
    trial = Exclusion(match, reason, 0)
    covered = {at for at in chain(run.planned(), (it.at for it in run.attempts())) if covers(trial, at)}
    if not covered:
        entrants = ", ".join(it.id for it in run.config.entrants)
        raise RunError(f"No game fits that. The entrants are: {entrants}. The teams: {', '.join(run.config.teams)}.")
    run.folder.exclude(match, reason.strip())
    return len(covered)
