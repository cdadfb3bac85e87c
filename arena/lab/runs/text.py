"""A document as plain text, Markdown or CSV."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable
from typing import Final

from rich.cells import cell_len

from arena.lab.runs.document import Cell, Document, Figure, Table, cell_text

_WIDTH: Final = 110
# An underscore inside a word is no markup. The last three would begin a link.
_MARKUP: Final = re.compile(r"[\\`*\[\]<>|~&#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LIST_MARK: Final = re.compile(r"^(\d*)([-+.)])(?= |--)")


def as_text(document: Document) -> str:
    blocks = [cell_text(document.title), *(_wrapped(f"Warning: {warning}") for warning in document.warnings)]
    for section in document.sections:
        title = cell_text(section.title)
        blocks.append(f"{title}\n{'=' * cell_len(title)}")
        for part in section.parts:
            if isinstance(part, str):
                blocks.append(_wrapped(part))
            elif isinstance(part, Table):
                blocks.append(_text_table(part))
    return "\n\n".join(blocks) + "\n"


def as_markdown(document: Document) -> str:
    blocks = [f"# {_escaped(document.title)}", *(f"> **Warning:** {_escaped(it)}" for it in document.warnings)]
    for section in document.sections:
        blocks.append(f"## {_escaped(section.title)}")
        for part in section.parts:
            if isinstance(part, str):
                blocks.append(_LIST_MARK.sub(r"\1\\\2", _escaped(part)))
            elif isinstance(part, Table):
                rule = ["--:" if part.is_numeric(column) else "---" for column in range(len(part.columns))]
                rows = [map(_escaped, part.columns), rule, *(map(_escaped, row) for row in part.rows)]
                blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(blocks) + "\n"


def as_csv(table: Table, warnings: Iterable[str]) -> str:
    """Figures are unrounded, with a column for each end of an interval. The last column has the warnings."""
    ranged = [
        any(isinstance(cell := row[column], Figure) and cell.interval for row in table.rows)
        for column in range(len(table.columns))
    ]
    heading = [
        name + end
        for name, wide in zip(table.columns, ranged, strict=True)
        for end in ("", " low", " high")[: 1 + 2 * wide]
    ]
    note = _inert(" ".join(warnings))
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow([*map(_inert, heading), "Warnings"])
    for row in table.rows:
        values = [value for cell, wide in zip(row, ranged, strict=True) for value in _values(cell)[: 1 + 2 * wide]]
        writer.writerow([*values, note])
    return written.getvalue()


def _values(cell: Cell) -> tuple[str | float | None, ...]:
    if isinstance(cell, Figure):
        return cell.value, *(cell.interval or (None, None))
    return cell if cell is None or isinstance(cell, int) else _inert(str(cell)), None, None


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula. In some locales a semicolon begins a cell."""
    return re.sub(r"(^|;)(?=[ \"]*[-=+@])", r"\1'", cell_text(text))


def _escaped(cell: Cell) -> str:
    return _MARKUP.sub(r"\\\g<0>", cell_text(cell))


def _wrapped(text: str) -> str:
    return textwrap.fill(cell_text(text), _WIDTH, break_long_words=False, break_on_hyphens=False)


def _text_table(table: Table) -> str:
    columns = []
    for number, cells in enumerate(zip(table.columns, *table.rows, strict=True)):
        texts = list(map(cell_text, cells))
        width, is_numeric = max(map(cell_len, texts)), table.is_numeric(number)
        padded = ((text, " " * (width - cell_len(text))) for text in texts)
        columns.append([gap + text if is_numeric else text + gap for text, gap in padded])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
