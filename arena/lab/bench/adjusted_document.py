"""Results with the luck taken out, laid out for people."""

from collections.abc import Sequence
from typing import Final

from arena.lab.decisions.luck_statistics import Adjusted
from arena.lab.runs.document import Cell, Figure, Section, Table

_METHOD: Final = (
    "The adjusted figure takes out what the dice gave, and estimates the same thing as the raw one. Its variance is "
    "given as a share of the raw one's, with both seatings paired in each. Games saved is how many more the raw figure "
    "would need to be as sure. Decide which of the two to quote before seeing them."
)


def adjusted_section(
    columns: Sequence[str], rows: Sequence[tuple[Sequence[Cell], Adjusted | None, str]], style: str = "{:.1%}"
) -> Section:
    """A row has the cells of `columns`, which name it, and then its figures or why it has none."""
    cells = [[*names, *_cells(found, style)] for names, found, _ in rows]
    table = Table("adjusted", [*columns, "Games", "Raw", "Adjusted", "Variance", "Games saved"], cells)
    parts: list[str | Table] = [table, _METHOD] if any(found for _, found, _ in rows) else []
    if reasons := dict.fromkeys(why_not for *_, why_not in rows if why_not):
        parts.append(f"No figure is given where the choice of games could bias it: {'; '.join(reasons)}.")
    return Section("Results with the luck taken out", parts)


def _cells(it: Adjusted | None, style: str) -> list[Cell]:
    if it is None:
        return [None] * 5
    ratio = None if it.variance_ratio is None else Figure(it.variance_ratio, style="{:.2f}")
    return [
        it.games,
        Figure(it.raw, it.raw_interval, style),
        Figure(it.mean, it.interval, style),
        ratio,
        it.games_saved,
    ]
