"""A tool selection score as a report."""

from arena.lab.runs.document import Cell, Document, Figure, Plot, Section, Table, counted
from arena.lab.shares import Share
from arena.lab.tool_selection.score import GRADES, Comparison, Score


def score_document(score: Score) -> Document:
    catalogues, usage = score.catalogues, score.usage
    rates = [(name, figure) for name, it in catalogues.items() if (figure := it.right.figure())]
    summary = Table(
        "catalogues",
        ["Catalogue", "Tools", "Bytes", "Tokens", "Right first call", "Controls declined"],
        [
            [name, it.tools, it.bytes, it.tokens, dict(rates).get(name), it.controls.in_words()]
            for name, it in catalogues.items()
        ],
    )
    outcomes = [[grade, *(it.grades[grade] for it in catalogues.values())] for grade in GRADES]
    groups = _breakdown("Group", {name: it.by_group for name, it in catalogues.items()})
    tools = _breakdown("Tool", {name: it.by_tool for name, it in catalogues.items()})
    spent = f"Replies took {usage.seconds:,.1f} s."
    if usage.input_tokens:
        cost = "" if usage.cost is None else f", for ${usage.cost:,.4f}"
        spent += f" The provider reported {usage.input_tokens:,} tokens in and {usage.output_tokens:,} out{cost}."
    basis = f"Protocol {score.stamp.label}. Needs version {score.needs_version}, model-written and model-labelled."
    plots = [Plot("Right first call", rates, 0.5, (0, 1))] if rates else []
    sections = [
        Section("Catalogues", [summary, *plots, _conclusion(score.comparison)]),
        Section("Needs that call for a tool", [Table("outcomes", ["Outcome", *catalogues], outcomes), groups, tools]),
        Section("Run", [f"{basis} Intervals are 95%.", spent]),
    ]
    return Document(f"Tool selection by {score.subject.label}", score.warnings, sections)


def _conclusion(comparison: Comparison | None) -> str:
    if comparison is None:
        return "No need has a result with both catalogues yet."
    it = comparison
    verdict = f"The {it.better} catalogue did better." if it.better else "These needs cannot tell them apart."
    return (
        f"Full less compact: {Figure(it.difference, it.interval, '{:+.1%}')}. {verdict} "
        f"Right with both: {counted(it.both, 'need')}; only with full: {it.only_full}; "
        f"only with compact: {it.only_compact}; with neither: {it.neither}."
    )


def _breakdown(heading: str, rates: dict[str, dict[str, Share]]) -> Table:
    rows: list[list[Cell]] = [
        [key, rate.of, *(it[key].count for it in rates.values())] for key, rate in rates["full"].items()
    ]
    return Table(f"{heading.lower()}s", [heading, "Needs", *(f"Right with {name}" for name in rates)], rows)
