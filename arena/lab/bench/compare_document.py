"""Comparisons laid out for people."""

from arena.lab.bench.adjusted_document import adjusted_section
from arena.lab.bench.compare import ArmSummary, Comparison, Comparisons
from arena.lab.bench.report_document import STAMP_COLUMNS, difference_figure, guard_figure, rate_figure, stamp_cells
from arena.lab.runs.document import Cell, Document, Plot, Section, Table, counted


def comparison_document(found: Comparisons) -> Document:
    stamps = {arm.path: arm.stamp for it in found.comparisons for arm in (it.a, it.b)}

    def name(arm: ArmSummary) -> str:
        return f"{arm.path}:{arm.id}" if len(stamps) > 1 else arm.id

    claims, points, adjusted = [], [], []
    differences: list[list[Cell]] = []
    arms: list[list[Cell]] = []
    for number, it in enumerate(found.comparisons, 1):
        a, b, figure = name(it.a), name(it.b), difference_figure(it.difference)
        claims.append(f"[{number}] {_claim(it, a, b)}")
        points.append((f"{a} less {b}, against {it.basis}", figure))
        seeds = it.difference.seeds, it.a_ahead, it.b_ahead, it.level
        differences.append([number, a, b, it.basis, figure, *seeds, it.verdict])
        adjusted.append((differences[-1][:4], it.adjusted, it.not_adjusted))
        arms += ([number, name(arm), *_arm_cells(arm)] for arm in (it.a, it.b))
    columns = ["#", "A", "B", "Against", "A less B", "Seeds", "A ahead", "B ahead", "Level", "A is"]
    arm_columns = ["#", "Arm", "Won", "Lost", "Drawn", "Win rate", "Unjoined", "Unfinished", "Failures", "Worst case"]
    method = (
        f"A draw is half a win. Each difference has a 95% percentile interval from {found.resamples:,} resamples of "
        "whole seeds. That is too narrow on few seeds, so a verdict also needs a small-sample interval to agree."
    )
    scope = "Up to the win rate, these are of the joined games. The last three columns are of the arm's whole run."
    runs = Table("stamps", ["Folder", *STAMP_COLUMNS], [[path, *stamp_cells(it)] for path, it in stamps.items()])
    sections = [
        Section("Verdict", claims),
        Section("Differences", [Table("differences", columns, differences), method, Plot("Difference", points, 0)]),
        adjusted_section(columns[:4], adjusted, "{:+.1%}"),
        Section("Arms", [Table("arms", arm_columns, arms), scope]),
        Section("Stamps", [runs]),
    ]
    return Document(f"Comparison: {' and '.join(stamps)}", found.warnings, [it for it in sections if it.parts])


def _arm_cells(arm: ArmSummary) -> list[Cell]:
    rate, lost = arm.joined, (arm.unjoined, arm.unfinished, arm.failures)
    return [rate.wins, rate.losses, rate.draws, rate_figure(rate), *lost, rate_figure(arm.worst_case)]


def _claim(it: Comparison, a: str, b: str) -> str:
    found = it.difference
    where = f"against {', '.join(it.opponents)}" if it.opponents else "head to head"
    evidence = (
        f"The difference in win rate is {difference_figure(found)}, over {counted(found.seeds, 'seed')} and "
        f"{counted(it.a.joined.games, 'game')} for each."
    )
    if it.early_stop:
        finding = "close to" if it.verdict == "close" else f"{it.verdict} than"
        return f"The sequential test found {a} {finding} {b} {where}. {evidence} That does not allow for the stop."
    if it.verdict != "cannot tell":
        return f"{a} is {it.verdict} than {b} {where}. {evidence}"
    if found.interval[0] > 0 or found.interval[1] < 0:
        evidence += f" But the small-sample interval, {guard_figure(found).span}, takes in zero."
    return (
        f"The data cannot tell {a} from {b} {where}. {evidence} About {it.games_needed:,} games for each, on "
        f"{found.seeds_needed:,} seeds, would show a true difference of {found.needed_for:.1%} four times in five."
    )
