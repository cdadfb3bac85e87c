"""A report as sections, tables and plots, apart from the form that it is written in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    """A number, in a `str.format` style. An end of `interval` is `None` where there is no bound."""

    value: float
    interval: tuple[float | None, float | None] | None = None
    style: str = "{:.1%}"

    def __str__(self) -> str:
        return self.style.format(self.value) + (f" ({self.span})" if self.interval else "")

    @property
    def span(self) -> str:
        low, high = self.interval or (None, None)
        shown = "-inf" if low is None else self.style.format(low), "+inf" if high is None else self.style.format(high)
        return " to ".join(shown)


class Attachment(NamedTuple):
    """A link to a whole HTML page, which travels inside the report's. Other forms show the label.

    A `page` that is a function is made only when it is needed. It opens at `fragment`.
    """

    label: str
    page: bytes | Callable[[], bytes]
    fragment: str = ""

    def __str__(self) -> str:
        return self.label


Cell = str | int | Figure | Attachment | None


class Table(NamedTuple):
    """`name` picks it for CSV. With `shaded`, a page colours its rates by which side of a half they are on."""

    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    shaded: bool = False

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], int | Figure) for row in self.rows)


class Plot(NamedTuple):
    """Labelled figures as points and intervals on one axis, with a line at `mark`. Only a page draws it."""

    title: str
    points: Sequence[tuple[str, Figure]]
    mark: float
    limits: tuple[float, float] | None = None


class Section(NamedTuple):
    """A `str` among the parts is a paragraph."""

    title: str
    parts: Sequence[str | Table | Plot]


class Document(NamedTuple):
    """`warnings` are what a reader must know before quoting a figure. Every form carries them."""

    title: str
    warnings: Sequence[str]
    sections: Sequence[Section]

    @property
    def tables(self) -> dict[str, Table]:
        return {part.name: part for section in self.sections for part in section.parts if isinstance(part, Table)}


def cell_text(cell: Cell) -> str:
    """On one line."""
    return "-" if cell is None else " ".join(str(cell).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
