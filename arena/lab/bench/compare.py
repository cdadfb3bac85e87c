"""Two arms, joined by seed, with all that a claim about them must state."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from math import ceil
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from arena.lab.bench.adjusted import Adjustment, adjusted_difference
from arena.lab.bench.arms import Arm, Basis, Joined, common_opponents, join, meetings
from arena.lab.bench.evidence import Seed
from arena.lab.bench.rates import Rate, by_seed, rate_of
from arena.lab.bench.results import EarlyStop
from arena.lab.decisions.luck_statistics import Adjusted
from arena.lab.differences import RESAMPLES, Difference, difference
from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import Stamp

COMPARISON_VERSION: Final = 1
MAX_PAIRS: Final = 500


class ArmSummary(Struct, frozen=True):
    """`joined` is over the games compared, and `unjoined` counts its others against the same opponents.

    `unfinished`, `failures` and `worst_case` are over its whole run, as in the report.
    """

    id: str
    path: str
    agent: str
    stamp: Stamp
    joined: Rate
    unjoined: int
    unfinished: int
    failures: int
    worst_case: Rate


class Comparison(Struct, frozen=True):
    """`a_ahead`, `b_ahead` and `level` count `seeds`. `games_needed` is for each arm, in all, and goes with
    `difference.seeds_needed`. `verdict` is about `a`: the difference's, or after an `early_stop` the sequential test's.

    `adjusted` is the difference with the luck taken out. If luck is scored and there is none, `not_adjusted` says why.
    """

    a: ArmSummary
    b: ArmSummary
    basis: Basis
    opponents: list[str]
    verdict: str
    difference: Difference
    a_ahead: int
    b_ahead: int
    level: int
    games_needed: int | None
    early_stop: EarlyStop | None
    seeds: list[Seed]
    adjusted: Adjusted | None = None
    not_adjusted: str = ""


class Comparisons(Struct, frozen=True):
    version: int
    resamples: int
    warnings: list[str]
    comparisons: list[Comparison]


def compare(pairs: Sequence[tuple[Arm, Arm]]) -> Comparisons:
    """Each pair against its common opponents, and against each other. Raises `RunError` if none shares a seed."""
    if len(pairs) > MAX_PAIRS:
        raise RunError(f"That is {len(pairs):,} pairs of arms, and the limit is {MAX_PAIRS}. Name one entrant, or two.")
    found: list[Comparison] = []
    warnings: list[str] = []
    runs = {it: Adjustment(it) for it in dict.fromkeys(arm.evidence for pair in pairs for arm in pair)}
    for first, second in pairs:
        made = list(_comparisons(first, second, runs[first.evidence], runs[second.evidence]))
        found += made
        warnings += _cautions(first, second)
        if not made:
            warnings.append(f"{_name(first)} and {_name(second)} have no result on a seed in common.")
    if not found:
        reasons = " ".join(list(dict.fromkeys(warnings))[:4])
        raise RunError(
            f"There is nothing to compare. {reasons} Two arms need games against each other, or against one opponent "
            "with the same split and teams. An outside entrant's seeds are its run's own."
        )
    for evidence in runs:
        warnings += (f"{evidence.run.folder.path}: {it}" if len(runs) > 1 else it for it in evidence.warnings())
    if len(found) > 2:
        warnings.append(f"These are {len(found)} comparisons at 95% each. Of equal arms, 1 in 20 differ by chance.")
    return Comparisons(COMPARISON_VERSION, RESAMPLES, list(dict.fromkeys(warnings)), found)


def likely_pairs(first: Sequence[Arm], second: Sequence[Arm] | None = None) -> list[tuple[Arm, Arm]]:
    """In one run, each two entrants. Between two, those that differ by id or settings, or else each with itself."""
    if second is None:
        return list(combinations(first, 2))
    twins = [(a, b) for a, b in product(first, second) if a.id == b.id and _identity(a) == _identity(b)]
    shared = {arm.id for arm, _ in twins}
    ours, theirs = ([arm for arm in arms if arm.id not in shared] for arms in (first, second))
    return list(product(ours, theirs)) or twins


def _comparisons(first: Arm, second: Arm, ours: Adjustment, theirs: Adjustment) -> Iterator[Comparison]:
    bases: dict[Basis, list[str]] = {"common opponents": common_opponents(first, second), "each other": []}
    for basis, opponents in bases.items():
        match = meetings if basis == "each other" else partial(join, opponents=opponents)
        if not (joined := match(first, second)):
            continue
        found = _comparison(first, second, basis, opponents, joined)
        if why_not := ours.objection(first.id, opponents or [second.id]) or theirs.objection(second.id, opponents):
            yield replace(found, not_adjusted=why_not if ours.is_scored or theirs.is_scored else "")
        else:
            adjusted = match(ours.arms[first.id], theirs.arms[second.id])
            yield replace(found, adjusted=adjusted_difference(joined, adjusted))


def _comparison(first: Arm, second: Arm, basis: Basis, opponents: list[str], joined: list[Joined]) -> Comparison:
    clusters = by_seed((it.seed, it.first - it.second) for it in joined)
    found = difference(clusters)
    ahead, behind = sum(total > 0 for total, _ in clusters), sum(total < 0 for total, _ in clusters)
    stops = (it for it in first.evidence.run.manifest.early_stops if {*it.entrants} == {first.id, second.id})
    stop = next(stops, None) if basis == "each other" else None
    verdict = stop.verdict if stop else found.verdict
    if stop and stop.entrants[0] != first.id:
        verdict = {"better": "worse", "worse": "better"}.get(verdict, verdict)
    return Comparison(
        a=_summary(first, opponents or [second.id], [(it.seed, it.first) for it in joined]),
        b=_summary(second, opponents or [first.id], [(it.seed, it.second) for it in joined]),
        basis=basis,
        opponents=opponents,
        verdict=verdict,
        difference=found,
        a_ahead=ahead,
        b_ahead=behind,
        level=len(clusters) - ahead - behind,
        games_needed=ceil(found.seeds_needed * len(joined) / len(clusters)) if found.seeds_needed else None,
        early_stop=stop,
        seeds=sorted({it.seed for it in joined}),
    )


def _summary(arm: Arm, opponents: list[str], scores: list[tuple[Seed, float]]) -> ArmSummary:
    whole, unjoined = arm.standing, sum(len(arm.against[opponent]) for opponent in opponents) - len(scores)
    source = arm.id, str(arm.evidence.run.folder.path), whole.agent, arm.evidence.stamp
    return ArmSummary(*source, rate_of(scores), unjoined, whole.unfinished, whole.failures, whole.worst_case)


def _cautions(first: Arm, second: Arm) -> Iterator[str]:
    ours, theirs = first.evidence, second.evidence
    if ours is theirs:
        return
    if changed := sorted((first.against.keys() & second.against.keys()) - {*common_opponents(first, second)}):
        yield f"Games against {', '.join(changed)} are left out: its settings differ between the two runs."
    stamps = ours.stamp, theirs.stamp
    fields = ("protocol", "split", "package_version", "rules_version", "commit", "dirty", "digests")
    if differing := [name for name in fields if getattr(stamps[0], name) != getattr(stamps[1], name)]:
        yield f"The two runs' stamps differ in: {', '.join(differing).replace('_', ' ')}."


def _identity(arm: Arm) -> str | None:
    return arm.evidence.identities.get(arm.id)


def _name(arm: Arm) -> str:
    return f"{arm.evidence.run.folder.path}:{arm.id}"
