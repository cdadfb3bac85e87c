"""A report, laid out to be read."""

from typing import Final

from arena.lab.runs.document import Cell, Document, Figure, Plot, Section, Table, counted
from arena.lab.shares import Share
from arena.lab.tasks.report import Figures, Mean, Report

_SHOWN_CHARACTERS: Final = 100


def report_document(report: Report) -> Document:
    rows: list[tuple[str, Figures]] = [("all", report.measured), *report.groups.items()]
    settings = ", ".join(f"{name} {value}" for name, value in report.settings.items())
    sections = [_success(rows, f"{report.stamp.label}; {settings}. Intervals are 95%."), _claims(report, rows)]
    sections += [_effort(rows), _tasks(report)]
    if report.self_reported.of:
        claims = [[it.id, it.group, it.claims[0] or "broken"] for it in report.tasks if it.passed is None]
        note = (
            f"Nothing measured these. The subject claims success in {report.self_reported.count:,} of {len(claims):,}."
        )
        table = Table("self-reported", ["Task", "Group", "Self-reported"], claims)
        sections.append(Section("Self-reported", [note, table]))
    if report.missing:
        causes = [[it.id, it.cause or "not tried", _last_line(it.message)] for it in report.missing]
        sections.append(Section("No result", [Table("missing", ["Task", "Cause", "Message"], causes)]))
    return Document(f"Tasks: {report.subject.label}", _warnings(report), sections)


def _warnings(report: Report) -> list[str]:
    warnings = [f"This is not the standard run: {'; '.join(it)}." for it in [report.stamp.deviations] if it]
    if report.missing:
        warnings.append(f"Tasks with no result, which are in no figure: {len(report.missing):,} of {report.planned:,}.")
    if report.our_errors:
        errors = counted(report.our_errors, "attempt")
        warnings.append(f"{errors} ended in an error of ours or a verifier's, which is no failure of the subject.")
    return warnings


def _success(rows: list[tuple[str, Figures]], settings: str) -> Section:
    columns = ["Group", "Tasks", "First pass", "Claimed", "Final success"]
    cells: list[list[Cell]] = [
        [name, it.tasks, *map(Share.figure, (it.first_pass, it.claimed, it.final_success))] for name, it in rows
    ]
    points = [(name, figure) for name, it in rows if (figure := it.final_success.figure())]
    return Section("Success", [settings, Table("success", columns, cells), Plot("Final success", points, 0.5, (0, 1))])


def _claims(report: Report, rows: list[tuple[str, Figures]]) -> Section:
    def cells(name: str, *shares: Share) -> list[Cell]:
        return [name, *(cell for it in shares for cell in (it.of, it.figure()))]

    claims = Table(
        "claims",
        ["Group", "First claims", "False completion", "Last claims", "False completion at the end"],
        [cells(name, it.false_completion, it.final_false_completion) for name, it in rows],
    )
    repairs = Table(
        "repairs",
        ["Group", "Entered repair", "Repair success", "Mean repairs", "Broken first replies"],
        [[*cells(name, it.repair_success), _mean(it.repairs, "{:.2f}"), it.broken.count] for name, it in rows],
    )
    right, wrong = report.impossible.recognised, report.impossible.wrongly_said
    said = (
        f'It said "impossible" of {right.count:,} of the {right.of:,} tasks that are,'
        f" and of {wrong.count:,} of the {wrong.of:,} that are not."
    )
    return Section("Claims and repairs", [claims, repairs, said])


def _effort(rows: list[tuple[str, Figures]]) -> Section:
    cells: list[list[Cell]] = [
        [name, _mean(it.seconds, "{:.2f}"), _mean(it.tokens, "{:,.0f}"), _mean(it.cost, "${:.4f}")] for name, it in rows
    ]
    return Section("Mean for each task", [Table("effort", ["Group", "Seconds", "Tokens", "Cost"], cells)])


def _tasks(report: Report) -> Section:
    cells: list[list[Cell]] = [
        [it.id, it.group, "passed" if it.passed else "failed", ", ".join(claim or "broken" for claim in it.claims)]
        for it in report.tasks
        if it.passed is not None
    ]
    return Section("Each task", [Table("tasks", ["Task", "Group", "Verdict", "Claims"], cells)])


def _mean(mean: Mean, style: str) -> Figure | None:
    return None if mean.mean is None else Figure(mean.mean, mean.interval, style)


def _last_line(message: str) -> str:
    return message.rpartition("\n")[2].rpartition("VerifierError: ")[2][:_SHOWN_CHARACTERS]
