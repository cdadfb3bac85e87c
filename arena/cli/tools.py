"""`arena tools`: the tool selection lane."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.bench.run import EXIT_REFUSED
from arena.cli.console import fail, run_async
from arena.cli.lane import Concurrency, OutFolder, SubjectSpec, ledger, report_command, run_subject, write_report
from arena.cli.output import Output
from arena.cli.printable import printable

if TYPE_CHECKING:
    from msgspec import Struct

    from arena.lab.runs.document import Document
    from arena.lab.tool_selection.catalogue import Catalogue

app = typer.Typer(no_args_is_help=True, help="Measure whether a subject's first MCP call is the right one.")


@app.command()
def run(
    subject: SubjectSpec,
    out: OutFolder,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Take only the first N needs.", show_default="all")
    ] = None,
    concurrency: Concurrency = 1,
) -> None:
    """Put each need with the full catalogue and with the compact one, and print the score."""
    from arena.lab.tool_selection.lane import selection_lane

    run_subject(lambda: selection_lane(_catalogues(), limit), subject, out, concurrency)
    write_report(_report, out, Output("text", None, None))


def _report(folder: Path) -> "tuple[Struct, Document]":
    from arena.lab.tool_selection.document import score_document
    from arena.lab.tool_selection.score import read_run, score

    figures = score(read_run(folder))
    return figures, score_document(figures)


app.command("score", help="Compare the two catalogues on a run's results, finished or not.")(
    report_command(_report, "score.html")
)


@app.command()
def catalogues(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="full or compact.")] = None,
) -> None:
    """Give each catalogue's size, or one's definitions as JSON."""
    import json

    found = {catalogue.name: catalogue for catalogue in _catalogues()}
    if name is None:
        for it in found.values():
            typer.echo(f"{it.name:<8}{it.size.tools:>3} tools{it.size.bytes:>8,} bytes")
    elif name in found:
        typer.echo(json.dumps(found[name].definitions, indent=2))
    else:
        fail(printable(f"Unknown catalogue {name[:40]!r}. The catalogues are: {', '.join(found)}."), EXIT_REFUSED)


app.command()(ledger)


def _catalogues() -> "list[Catalogue]":

    from arena.lab.runs.folder import RunError
    from arena.lab.tool_selection.catalogue import load_catalogues

    try:
        return run_async(load_catalogues())
    except RunError as error:
        fail(str(error), EXIT_REFUSED)
