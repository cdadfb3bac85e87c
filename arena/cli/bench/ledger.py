"""`arena bench ledger`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail
from arena.cli.printable import printable, printable_lines

if TYPE_CHECKING:
    from arena.lab.runs.ledger import Answer

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The run's folder.")]
Sql = Annotated[
    str | None, typer.Argument(metavar="[SQL]", help="A query that only reads.", show_default="a count of attempts")
]
AsJson = Annotated[bool, typer.Option("--json", help='Print {"columns", "rows"}.')]
Rebuild = Annotated[bool, typer.Option("--rebuild", help="Make the index anew, and not only update it.")]

app = typer.Typer()


@app.command()
def ledger(folder: Folder, sql: Sql = None, as_json: AsJson = False, rebuild: Rebuild = False) -> None:
    """Query all attempts: the table `attempts`, and the views `measured` (by the engine) and `reported` (by agents)."""
    from arena.lab.bench.ledger import SUMMARY, lane_of
    from arena.lab.bench.results import read_run
    from arena.lab.runs.folder import RunError
    from arena.lab.runs.ledger import query

    try:
        run = read_run(folder)
        answer = query(run.folder, lane_of(run), sql or SUMMARY, rebuild=rebuild)
    except RunError as error:
        fail(printable(str(error)))
    print_answer(answer, as_json)


def print_answer(answer: "Answer", as_json: bool) -> None:
    from msgspec import json

    from arena.lab.runs.document import Document, Figure, Section, Table
    from arena.lab.runs.text import as_text

    if as_json:
        typer.echo(json.encode(answer._asdict()))
        return
    rows = [
        [
            Figure(it, style="{:.12g}") if isinstance(it, float) else it.hex() if isinstance(it, bytes) else it
            for it in row
        ]
        for row in answer.rows
    ]
    untitled = Document("", (), [Section("", [Table("ledger", answer.columns, rows)])])
    typer.echo(printable_lines(as_text(untitled).strip("\n")))
