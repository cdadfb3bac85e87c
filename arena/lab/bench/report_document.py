"""A report laid out for people."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from arena.lab.bench.adjusted_document import adjusted_section
from arena.lab.bench.evidence import describe_match
from arena.lab.bench.rates import Rate
from arena.lab.bench.report import Report
from arena.lab.bench.usage import Reported
from arena.lab.decisions.summary import summary_sections
from arena.lab.differences import Difference
from arena.lab.runs.document import Cell, Document, Figure, Plot, Section, Table, counted
from arena.lab.runs.stamp import Stamp
from arena_protocol.accounts import Profile, Switch

STAMP_COLUMNS: Final = ("Stamp", "Split", "Package", "Rules", "Commit", "Dirty", "Battery", "Teams")

_MOST_FILES_LISTED: Final = 50
_LONGEST_MESSAGE: Final = 160


def report_document(report: Report, extra: Sequence[Section] = ()) -> Document:
    """`extra` sections come after the figures, and before the account of the files."""
    figures = [part(report) for part in (_standings, _adjusted, _ratings, _matrix, _teams, _ablations)]
    figures += summary_sections(report.decisions) if report.decisions else []
    sections = [*figures, _failures(report), _usage(report), *extra, _left_out(report), _stamps(report)]
    title = f"{Path(report.path).absolute().name}: {report.stamp.label}"
    return Document(title, report.warnings, [it for it in sections if it.parts])


def rate_figure(rate: Rate) -> Figure | None:
    return None if rate.win_rate is None else Figure(rate.win_rate, rate.paired_interval)


def difference_figure(difference: Difference) -> Figure:
    return Figure(difference.mean, difference.interval, "{:+.1%}")


def guard_figure(difference: Difference) -> Figure:
    return difference_figure(difference)._replace(interval=difference.guard_interval)


def stamp_cells(stamp: Stamp) -> list[Cell]:
    code: list[Cell] = [stamp.package_version, stamp.rules_version, stamp.commit[:12] or "unknown"]
    digests = (stamp.digests.get(name, "")[:12] for name in ("battery", "teams"))
    return [stamp.label, stamp.split, *code, "yes" if stamp.dirty else "no", *digests]


def _standings(report: Report) -> Section:
    columns = ["Entrant", "Won", "Lost", "Drawn", "Unfinished", "Failures", "Win rate", "By Wilson", "Worst case"]
    rows: list[list[Cell]] = [
        [
            *(it.id, it.wins, it.losses, it.draws, it.unfinished, it.failures, rate_figure(it)),
            None if it.win_rate is None else Figure(it.win_rate, it.interval),
            rate_figure(it.worst_case),
        ]
        for it in report.entrants
    ]
    games = report.games
    text = (
        f"The engine measured the results of {games.counted:,} of {counted(games.planned, 'planned game')}. A draw is "
        "half a win. Intervals are 95%, and take all the games on one team and seed as one sample; Wilson's takes "
        "each game as one. The worst case counts as losses an entrant's unfinished games and those it ever broke."
    )
    if report.early_stops or 0 < len(report.head_to_head) < len(rows) * (len(rows) - 1):
        text += " Not all met the same opponents equally often: to rank those that did not, use the ratings."
    if games.repeats:
        text += f" {counted(games.repeats, 'game')} ended just as another on the same seed did."
    points = [(it.id, figure) for it in report.entrants if (figure := rate_figure(it))]
    return Section("Results", [Table("entrants", columns, rows), text, Plot("Win rate", points, 0.5, (0, 1))])


def _adjusted(report: Report) -> Section:
    rows = [([it.id, it.opponent or "(all)"], it.rate, it.why_not) for it in report.adjusted]
    return adjusted_section(["Entrant", "Against"], rows)


def _ratings(report: Report) -> Section:
    if not report.ratings:
        return Section("Ratings", [])
    groups: dict[int, list[tuple[str, Figure]]] = {}
    for it in report.ratings:
        groups.setdefault(it.group, []).append((it.id, Figure(it.rating, it.interval, "{:+.0f}")))
    rows = [(id, figure, group) for group, points in groups.items() for id, figure in points]
    width = 3 if len(groups) > 1 else 2
    text = "Bradley-Terry ratings on the Elo scale. Zero is the mean"
    if all(it.anchor for it in report.ratings):
        text += "."
    else:
        anchors = ", ".join(it.id for it in report.ratings if it.anchor)
        text += f" of {anchors}. After a clean sweep the games set no bound on one side, so quote only the other."
    if len(groups) > 1:
        text += " No games connect the groups: each has its own zero, and ratings compare only within one."
    plots = [Plot("Rating" if width == 2 else f"Rating in group {group}", it, 0) for group, it in groups.items()]
    table = Table("ratings", ["Entrant", "Rating", "Group"][:width], [row[:width] for row in rows])
    return Section("Ratings", [table, text, *plots])


def _matrix(report: Report) -> Section:
    ids, rates = (
        [it.id for it in report.entrants],
        {(it.id, it.opponent): rate_figure(it) for it in report.head_to_head},
    )
    rows: list[list[Cell]] = [[id, *(rates.get((id, opponent)) for opponent in ids)] for id in ids]
    table = Table("head-to-head", ["Entrant", *ids], rows, shaded=True)
    return Section("Head to head", [table, "The win rate of the row against the column."] if rates else [])


def _teams(report: Report) -> Section:
    ids, rates = [it.id for it in report.entrants], {(it.id, it.team): rate_figure(it) for it in report.teams}
    teams = dict.fromkeys(it.team for it in report.teams)
    rows: list[list[Cell]] = [[team, *(rates.get((id, team)) for id in ids)] for team in teams]
    return Section("By team", [Table("teams", ["Team", *ids], rows, shaded=True)] if rows else [])


def _ablations(report: Report) -> Section:
    rows: list[list[Cell]] = []
    points = []
    for it in report.ablations:
        found = it.difference
        before, after = _spelled(it.baseline), _spelled(it.value)
        effect = (difference_figure(found), guard_figure(found), found.verdict) if found else (None, None, "no games")
        rows.append([it.entrant, it.switch, before, after, it.basis, it.games, *effect])
        if found:
            points.append((f"{it.entrant}: {it.switch} {before} to {after}", difference_figure(found)))
    columns = ["Entrant", "Switch", "From", "To", "Against", "Games", "Effect", "Small-sample", "Verdict"]
    table = Table("ablations", columns, rows)
    text = (
        "The change in win rate between games that differ only in that switch, averaged over the other switches, with "
        "a bootstrap interval over seeds. A verdict needs the small-sample interval to leave out zero as well. "
        "Against each other, the effect is one arm's rate less the other's."
    )
    return Section("Ablations", [table, text, Plot("Effect", points, 0)] if rows else [])


def _failures(report: Report) -> Section:
    rows: list[list[Cell]] = [
        [it.entrant or None, it.cause + " after the result" * it.after_result, it.count, it.example[:_LONGEST_MESSAGE]]
        for it in report.failures
    ]
    table = Table("failures", ["Entrant", "Cause", "Count", "First message"], rows)
    return Section("Failures", [table if rows else "No attempt failed."])


def _usage(report: Report) -> Section:
    measured: list[list[Cell]] = [
        [it.id, it.choices, it.by_clock, it.fallbacks, _milliseconds(it.seconds_per_choice)] for it in report.usage
    ]
    parts: list[str | Table] = [
        Table("choices", ["Entrant", "Choices", "By the clock", "By a fallback", "Mean ms a choice"], measured)
    ]
    if reported := [[it.id, *_reported_cells(it.reported)] for it in report.usage if it.reported]:
        columns = ["Entrant", "Decisions", "Tokens in", "Tokens out", "Cost $", "Priced part $", "Presumed tokens"]
        parts += [
            "The runner measured those. The agents themselves reported these, for their failed attempts too:",
            Table("usage", [*columns, "Presumed $", "Median ms", "95th percentile ms"], reported),
        ]
    else:
        parts.append("No entrant reported tokens or cost.")
    return Section("Choices, time and cost", parts)


def _reported_cells(it: Reported) -> Iterator[Cell]:
    yield from (it.decisions, it.input_tokens, it.output_tokens)
    yield "unknown" if it.cost is None else _dollars(it.cost)
    yield from (_dollars(it.known_cost), it.presumed_tokens, _dollars(it.presumed_cost))
    yield from map(_milliseconds, (it.median_seconds, it.p95_seconds))


def _dollars(cost: float) -> Figure:
    return Figure(cost, style="{:,.4f}")


def _milliseconds(seconds: float | None) -> Figure | None:
    return None if seconds is None else Figure(seconds * 1000, style="{:,.3f}")


def _left_out(report: Report) -> Section:
    parts: list[str | Table] = []
    if report.exclusions:
        rows = [(describe_match(it.match), it.games, it.attempts, it.reason) for it in report.exclusions]
        parts.append(Table("exclusions", ["Excluded", "Games", "Attempts", "Reason"], rows))
    if report.set_aside:
        files = [(it.file, it.why[:_LONGEST_MESSAGE]) for it in report.set_aside[:_MOST_FILES_LISTED]]
        parts.append(Table("set-aside", ["File", "Why it is not counted"], files))
        if more := len(report.set_aside) - len(files):
            parts.append(f"The JSON report lists {more:,} more.")
    if report.games.surplus:
        parts.append(f"{counted(report.games.surplus, 'game')} ended after an early stop.")
    return Section("Left out", parts)


def _stamps(report: Report) -> Section:
    agents = [
        (it.id, it.agent, it.profile.harness, it.profile.model or None, _switches(it.profile))
        for it in report.entrants
        if it.profile
    ]
    stamps: list[list[Cell]] = [[it.games, *stamp_cells(it.stamp)] for it in report.stamps]
    parts: list[str | Table] = [Table("agents", ["Entrant", "Agent", "Harness", "Model", "Switches"], agents)]
    if stamps:
        parts.append(Table("stamps", ["Games", *STAMP_COLUMNS], stamps))
    return Section(
        "Entrants and stamps", [*parts, "No game was simulated for this report. To do that, run arena bench verify."]
    )


def _switches(profile: Profile) -> str | None:
    return ", ".join(f"{name}={_spelled(value)}" for name, value in profile.switches.items()) or None


def _spelled(value: Switch) -> str:
    """As a config has it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
