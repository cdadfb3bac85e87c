"""A run's figures. Tasks that no verifier measured, and those with no result, are in none of the measured ones."""

from collections.abc import Iterable, Sequence
from math import inf, sqrt
from statistics import fmean, stdev

from msgspec import Struct

from arena.lab.runs.stamp import Stamp
from arena.lab.shares import Share, wilson_share
from arena.lab.statistics import Z_95
from arena.lab.subjects.results import Cause, LaneRun, Result
from arena.lab.subjects.subject import Profile, Usage
from arena.lab.tasks.prompts import Claim
from arena.lab.tasks.task import GROUPS, Group
from arena.lab.tasks.working import Round, Worked


class Mean(Struct, frozen=True):
    """Over the `of` tasks for which it is known. The interval is Student's, and needs two of them."""

    mean: float | None
    interval: tuple[float, float] | None
    of: int


class Figures(Struct, frozen=True):
    """`claimed`, `false_completion` and `broken` are of first answers, which no feedback has shaped."""

    tasks: int
    first_pass: Share
    claimed: Share
    final_success: Share
    false_completion: Share
    final_false_completion: Share
    repair_success: Share
    broken: Share
    repairs: Mean
    seconds: Mean
    tokens: Mean
    cost: Mean


class Impossibility(Struct, frozen=True):
    """How often "impossible" was said of the tasks that are so, and of those that are not."""

    recognised: Share
    wrongly_said: Share


class TaskRow(Struct, frozen=True):
    """`passed` is `None` where the `label` is "self-reported"."""

    id: str
    group: Group
    label: str
    claims: list[Claim | None]
    passed: bool | None
    feedback: str


class Missing(Struct, frozen=True):
    id: str
    cause: Cause | None
    message: str


class Report(Struct, frozen=True):
    """`usage` is of every try, those that gave no result included."""

    subject: Profile
    stamp: Stamp
    settings: dict[str, str]
    planned: int
    measured: Figures
    groups: dict[Group, Figures]
    impossible: Impossibility
    self_reported: Share
    tasks: list[TaskRow]
    missing: list[Missing]
    our_errors: int
    usage: Usage


def make_report(run: LaneRun[Worked]) -> Report:
    measured = [it for it in run.results.values() if it.outcome.is_measured]
    grouped = {group: [it for it in measured if it.outcome.group == group] for group in GROUPS}
    said = [(it.outcome.impossible, it.outcome.rounds[-1].claim == "impossible") for it in measured]
    most_repairs = int(run.manifest.settings["repairs"])
    last_tries = {it.item: it for it in sorted(run.attempts, key=lambda it: it.began)}
    return Report(
        run.manifest.subject,
        run.manifest.stamp,
        run.manifest.settings,
        len(run.manifest.items),
        _figures(measured, most_repairs),
        {group: _figures(results, most_repairs) for group, results in grouped.items() if results},
        Impossibility(*(wilson_share(word for truth, word in said if truth == wanted) for wanted in (True, False))),
        wilson_share(
            it.outcome.rounds[0].claim == "success" for it in run.results.values() if not it.outcome.is_measured
        ),
        [_row(id, it.outcome) for id, it in run.results.items()],
        [
            Missing(id, it.cause, it.message.strip()) if (it := last_tries.get(id)) else Missing(id, None, "")
            for id in run.missing
        ],
        sum(it.cause == "ours" for it in run.attempts),
        run.usage,
    )


def _figures(results: Sequence[Result[Worked]], most_repairs: int) -> Figures:
    rounds = [it.outcome.rounds for it in results]
    firsts, lasts = [it[0] for it in rounds], [it[-1] for it in rounds]
    tokens = [it.usage.input_tokens + it.usage.output_tokens for it in results]
    return Figures(
        tasks=len(results),
        first_pass=wilson_share(bool(it.passed) for it in firsts),
        claimed=wilson_share(it.is_claimed for it in firsts),
        final_success=wilson_share(bool(it.passed) for it in lasts),
        false_completion=_false_completion(firsts),
        final_false_completion=_false_completion(lasts),
        repair_success=wilson_share(bool(it[-1].passed) for it in rounds if len(it) > 1),
        broken=wilson_share(it.claim is None for it in firsts),
        repairs=_mean([len(it) - 1 for it in rounds], most_repairs),
        seconds=_mean([it.usage.seconds for it in results]),
        tokens=_mean([count for count in tokens if count]),
        cost=_mean([it.usage.cost for it in results if it.usage.cost is not None]),
    )


def _false_completion(rounds: Iterable[Round]) -> Share:
    return wilson_share(not it.passed for it in rounds if it.is_claimed)


def _row(id: str, worked: Worked) -> TaskRow:
    label, last = "measured" if worked.is_measured else "self-reported", worked.rounds[-1]
    return TaskRow(id, worked.group, label, [it.claim for it in worked.rounds], last.passed, last.feedback)


def _mean(values: Sequence[float], most: float = inf) -> Mean:
    if len(values) < 2:
        return Mean(float(values[0]) if values else None, None, len(values))
    mean, margin = fmean(values), _student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Mean(mean, (max(0.0, mean - margin), min(most, mean + margin)), len(values))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. From 3 degrees of freedom, Fisher's expansion is within 1% of it."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    z = Z_95
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return sum(term / freedom**power for power, term in enumerate(terms))
