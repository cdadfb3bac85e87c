"""A document as one HTML page that needs no other file and no network."""

import base64
import gzip
from html import escape
from math import ceil, floor, log10
from pathlib import Path
from typing import Final

from arena.lab.runs.document import Attachment, Cell, Document, Figure, Plot, Table, cell_text

OPENING: Final = "<!doctype html><!-- battle-arena report -->"

# An attachment opens under this policy as well as its own, so this one cannot list only the page's own script.
_POLICY: Final = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_OPEN_ATTACHMENTS: Final = """
for (const link of document.querySelectorAll("a[data-page]")) {
  const packed = Uint8Array.from(atob(link.dataset.page), (letter) => letter.charCodeAt(0));
  const page = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const address = URL.createObjectURL(await new Response(page, { headers: { "Content-Type": "text/html" } }).blob());
  link.href = link.dataset.fragment ? `${address}#${link.dataset.fragment}` : address;
}"""


def as_html(document: Document) -> str:
    body = [f"<h1>{escape(document.title)}</h1>"]
    body += [f'<p class="warning"><b>Warning:</b> {escape(warning)}</p>' for warning in document.warnings]
    links = (f'<a href="#s{number}">{escape(it.title)}</a>' for number, it in enumerate(document.sections))
    body.append(f"<nav>{' '.join(links)}</nav>")
    for number, section in enumerate(document.sections):
        body.append(f'<h2 id="s{number}">{escape(section.title)}</h2>')
        body += map(_part, section.parts)
    style, content = Path(__file__).with_name("page.css").read_text("utf-8"), "\n".join(body)
    return f"""{OPENING}
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><link rel="icon" href="data:,">
<title>{escape(document.title)}</title><style>{style}</style></head>
<body><main>{content}</main><script type="module">{_OPEN_ATTACHMENTS}</script></body></html>
"""


def _part(part: str | Table | Plot) -> str:
    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    return _table(part) if isinstance(part, Table) else _plot(part)


def _table(table: Table) -> str:
    kinds = [' class="number"' if table.is_numeric(column) else "" for column in range(len(table.columns))]
    heading = "".join(f"<th{kind}>{escape(name)}</th>" for name, kind in zip(table.columns, kinds, strict=True))
    rows = []
    for row in table.rows:
        cells = zip(row, kinds, strict=True)
        rows.append("".join(f"<td{kind}{_shade(it) if table.shaded else ''}>{_cell(it)}</td>" for it, kind in cells))
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return f'<div class="scroll"><table><thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table></div>'


def _shade(cell: Cell) -> str:
    if not isinstance(cell, Figure):
        return ""
    colour = "40 120 220" if cell.value > 0.5 else "230 120 30"
    return f' style="background: rgb({colour} / {abs(cell.value - 0.5) * 0.7:.2f})"'


def _cell(cell: Cell) -> str:
    if isinstance(cell, Attachment):
        page = cell.page if isinstance(cell.page, bytes) else cell.page()
        packed, fragment = base64.b64encode(gzip.compress(page, 6, mtime=0)).decode(), escape(cell.fragment)
        return f'<a target="_blank" data-page="{packed}" data-fragment="{fragment}">{escape(cell.label)}</a>'
    if isinstance(cell, Figure) and cell.interval:
        return f"{escape(cell.style.format(cell.value))} <small>{escape(cell.span)}</small>"
    return escape(cell_text(cell))


def _plot(plot: Plot) -> str:
    """Each row is its own SVG, placed in percent, so labels wrap and text keeps its size at any width."""
    if not plot.points:
        return ""
    ends = [end for _, it in plot.points for end in (it.value, *(it.interval or ())) if end is not None]
    least, most = min(plot.mark, *ends), max(plot.mark, *ends)
    slack = (most - least) * 0.08 or 1.0
    least, most = plot.limits or (least - slack, most + slack)

    def place(value: float) -> str:
        return f"{(value - least) / (most - least):.2%}"

    rows = []
    for label, figure in plot.points:
        low, high = figure.interval or (figure.value, figure.value)
        reach = f'x1="{place(least if low is None else low)}" x2="{place(most if high is None else high)}"'
        rows.append(
            f'<span>{escape(label)}</span><svg role="img"><title>{escape(str(figure))}</title>'
            f'<line class="mark" x1="{place(plot.mark)}" x2="{place(plot.mark)}" y2="100%"/>'
            f'<line class="{"open" if None in (low, high) else "range"}" {reach} y1="50%" y2="50%"/>'
            f'<circle cx="{place(figure.value)}" cy="50%" r="4"/></svg>'
        )
    style = plot.points[0][1].style
    axis = "".join(
        f'<text x="{place(tick)}" y="18">{escape(style.format(tick))}</text>' for tick in _ticks(least, most)
    )
    return (
        f"<figure><figcaption>{escape(plot.title)}</figcaption>"
        f'{"".join(rows)}<span></span><svg class="axis">{axis}</svg></figure>'
    )


def _ticks(least: float, most: float) -> list[float]:
    """Up to six round numbers."""
    power = 10.0 ** floor(log10((most - least) / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if (most - least) / (power * factor) < 6)
    return [step * count for count in range(ceil(least / step), floor(most / step) + 1)]
