"""`arena bench report`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import fail
from arena.cli.output import Csv, Html, Json, Markdown, Out, TableName, choose_output
from arena.cli.printable import printable

app = typer.Typer()


@app.command()
def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")],
    as_json: Json = False,
    markdown: Markdown = False,
    csv: Csv = False,
    html: Html = False,
    table: TableName = None,
    out: Out = None,
    replays: Annotated[int, typer.Option(metavar="N", min=0, max=1000, help="How many replays the page holds.")] = 24,
) -> None:
    """Show a run's win rates, ratings, failures and cost, from its files alone."""
    from arena.lab.bench.evidence import Evidence
    from arena.lab.bench.report import make_report
    from arena.lab.bench.report_document import report_document
    from arena.lab.bench.results import read_run
    from arena.lab.runs.folder import RunError

    output = choose_output(out, table, folder / "report.html", json=as_json, markdown=markdown, csv=csv, html=html)
    try:
        evidence = Evidence(read_run(folder))
    except RunError as error:
        fail(printable(str(error)))
    figures, extra = make_report(evidence), []
    if output.form == "html":
        from arena.lab.bench.samples import replay_section

        extra.append(replay_section(evidence, replays))
    output.write(figures, report_document(figures, extra))
