"""`arena tasks`: tasks with hidden verifiers."""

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

app = typer.Typer(no_args_is_help=True, help="Set tasks with hidden verifiers, and compare claims with results.")

Only = Annotated[list[str] | None, typer.Option("--only", metavar="NAME", help="Only this task or group. Repeatable.")]
_FILES = 'Task files; "built-in" is ours, and the default.'


@app.command()
def run(
    subject: SubjectSpec,
    out: OutFolder,
    files: Annotated[list[str] | None, typer.Option("--tasks", metavar="FILE", help=f"{_FILES} Repeatable.")] = None,
    only: Only = None,
    repairs: Annotated[int, typer.Option(metavar="N", min=0, max=10, help="How many tries follow a failure.")] = 2,
    self_check: Annotated[
        bool, typer.Option(help="Have the subject review each answer before it is verified.")
    ] = False,
    auto_stop: Annotated[bool, typer.Option(help="End a task once the subject gives up or repeats itself.")] = False,
    concurrency: Concurrency = 1,
) -> None:
    """Put each task to a subject, and print the report."""
    from arena.lab.tasks.lane import task_lane
    from arena.lab.tasks.task_file import load_tasks
    from arena.lab.tasks.working import Switches

    switches = Switches(repairs, self_check, auto_stop)
    run_subject(lambda: task_lane(load_tasks(files or (), only or ()), switches), subject, out, concurrency)
    write_report(_report, out, Output("text", None, None))


def _report(folder: Path) -> "tuple[Struct, Document]":
    from arena.lab.tasks.document import report_document
    from arena.lab.tasks.lane import read_run
    from arena.lab.tasks.report import make_report

    figures = make_report(read_run(folder))
    return figures, report_document(figures)


app.command("report", help="Show a run's success, false completion, repairs and cost, from its files alone.")(
    report_command(_report, "report.html")
)


@app.command()
def validate(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help=_FILES)] = None,
    only: Only = None,
    prompts: Annotated[bool, typer.Option("--prompts", help="Also print each task as a subject sees it.")] = False,
) -> None:
    """Show that each verifier passes a right answer and fails a wrong one. Exits with 1 if any does not."""

    from arena.cli.printable import printable_lines
    from arena.lab.runs.folder import RunError
    from arena.lab.tasks.prompts import question
    from arena.lab.tasks.task_file import load_tasks
    from arena.lab.tasks.validate import validate_task

    try:
        tasks = load_tasks(files or (), only or ())
    except RunError as error:
        fail(printable_lines(str(error)), EXIT_REFUSED)
    sound = 0
    for posed in tasks:
        finding = run_async(validate_task(posed))
        sound += finding.is_sound
        name = printable(f"{posed.task.group}/{posed.task.id}")
        typer.echo(printable_lines(f"{'ok ' if finding.is_sound else 'BAD'} {name}: {finding.text}"))
        if prompts:
            typer.echo(printable_lines(question(posed)) + "\n")
    typer.echo(f"Sound tasks: {sound:,} of {len(tasks):,}.")
    if sound < len(tasks):
        raise typer.Exit(1)


app.command()(ledger)
