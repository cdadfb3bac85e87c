"""The options by which a command's report is written as text, JSON, Markdown, CSV or HTML."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, NamedTuple

import typer

from arena.cli.console import fail
from arena.cli.printable import printable, printable_lines

if TYPE_CHECKING:
    from msgspec import Struct

    from arena.lab.runs.document import Document

Json = Annotated[bool, typer.Option("--json", help="Give every figure as JSON.")]
Markdown = Annotated[bool, typer.Option("--markdown", help="Give Markdown.")]
Csv = Annotated[bool, typer.Option("--csv", help="Give one table as CSV.")]
Html = Annotated[bool, typer.Option("--html", help="Give one page, with plots, that needs no other file.")]
TableName = Annotated[str | None, typer.Option("--table", metavar="NAME", help="Give this table, as CSV.")]
Out = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write here. Its ending can pick the form.")]

_ENDINGS: Final = {".json": "json", ".md": "markdown", ".csv": "csv", ".html": "html", ".htm": "html"}


class Output(NamedTuple):
    form: str
    out: Path | None
    table: str | None

    def write(self, figures: "Struct", document: "Document") -> None:
        text = printable_lines(self._render(figures, document))
        if self.out is None:
            typer.echo(text)
            return
        try:
            self.out.parent.mkdir(parents=True, exist_ok=True)
            self.out.write_text(text + "\n", "utf-8")
        except OSError as error:
            fail(printable(f"Cannot write {self.out}: {error.strerror}."))
        typer.echo(printable(str(self.out)))

    def _render(self, figures: "Struct", document: "Document") -> str:
        import json

        from msgspec import to_builtins

        from arena.lab.runs.page import as_html
        from arena.lab.runs.text import as_csv, as_markdown, as_text

        if self.form == "json":
            return json.dumps(to_builtins(figures), indent=2)
        if self.form != "csv":
            return {"text": as_text, "markdown": as_markdown, "html": as_html}[self.form](document)
        tables = document.tables
        name = self.table or next(iter(tables))
        if name not in tables:
            fail(printable(f"This report has no table {name!r}. Its tables are: {', '.join(tables)}."), 2)
        return as_csv(tables[name], document.warnings)


def choose_output(out: Path | None, table: str | None, page: Path, **flags: bool) -> Output:
    """`page` is where HTML goes, rather than to a terminal."""
    import sys

    forms = {form for form, wanted in flags.items() if wanted} | ({"csv"} if table else set())
    if len(forms) > 1:
        fail("Choose one of --json, --markdown, --csv and --html. --table gives CSV.", 2)
    form = forms.pop() if forms else _ENDINGS.get(out.suffix.lower(), "text") if out else "text"
    if out and _is_stored_by_a_run(out.resolve()):
        fail(printable(f"{out} would be among a run's own files. Choose another name."), 2)
    return Output(form, out or (page if form == "html" and sys.stdout.isatty() else None), table)


def _is_stored_by_a_run(path: Path) -> bool:
    import os

    from arena.lab.runs.folder import RunFolder

    beside, above = RunFolder(path.parent), RunFolder(path.parent.parent)
    own = (above.results, above.path / "results", above.attempts, above.exclusions)
    is_inside = path.parent in own and os.path.exists(above.manifest)
    return is_inside or (path == beside.manifest and os.path.exists(path))
