"""What the commands that put a lane to a subject have in common."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.bench.ledger import AsJson, Folder, Rebuild, Sql, print_answer
from arena.cli.bench.run import EXIT_REFUSED, resumable_run
from arena.cli.console import fail, run_async
from arena.cli.output import Csv, Html, Json, Markdown, Out, Output, TableName, choose_output
from arena.cli.printable import printable

if TYPE_CHECKING:
    from msgspec import Struct

    from arena.lab.runs.document import Document
    from arena.lab.subjects.lane import Item, Lane
    from arena.lab.subjects.results import LaneRun, Outcome
    from arena.lab.subjects.subject import Subject

Reporter = Callable[[Path], tuple["Struct", "Document"]]
SubjectSpec = Annotated[str, typer.Argument(metavar="SUBJECT", help="llm:MODEL, cmd:PROGRAM or a reference's name.")]
OutFolder = Annotated[Path, typer.Option("--out", metavar="DIR", help="The run's folder, new or to be resumed.")]
Concurrency = Annotated[int, typer.Option("--concurrency", min=1, max=256, metavar="N", help="How many at once.")]


def run_subject(
    make_lane: "Callable[[], Lane[Item, Outcome]]",
    spec: str,
    out: Path,
    concurrency: int,
    references: "Mapping[str, type[Subject]] | None" = None,
) -> "LaneRun[Outcome]":
    """The whole run. Exits with 1 if results are still missing, and with 2 if `make_lane` or the folder refuses."""

    from arena.lab.subjects.lane import Options, run_lane
    from arena.lab.subjects.opening import open_subject

    with resumable_run() as status:
        subject = open_subject(spec, references)
        lane = make_lane()
        run = run_async(run_lane(lane, subject, out, Options(concurrency, status.say, status.show)))
    if missing := len(run.missing):
        causes = f"{run.folder.attempts} has each failed try, and the same command tries them again"
        fail(printable(f"{lane.noun.capitalize()} with no result: {missing:,} of {len(lane.items):,}. {causes}."))
    return run


def write_report(reporter: Reporter, folder: Path, output: Output) -> None:
    from arena.lab.runs.folder import RunError

    try:
        figures, document = reporter(folder)
    except RunError as error:
        fail(printable(str(error)), EXIT_REFUSED)
    output.write(figures, document)


def report_command(reporter: Reporter, page_name: str) -> Callable[..., None]:
    """A command that gives a folder's report in any form."""

    def command(
        folder: Folder,
        as_json: Json = False,
        markdown: Markdown = False,
        csv: Csv = False,
        html: Html = False,
        table: TableName = None,
        out: Out = None,
    ) -> None:
        page = folder.expanduser() / page_name
        output = choose_output(out, table, page, json=as_json, markdown=markdown, csv=csv, html=html)
        write_report(reporter, folder, output)

    return command


def ledger(folder: Folder, sql: Sql = None, as_json: AsJson = False, rebuild: Rebuild = False) -> None:
    """Query all attempts: the table `attempts`, and the views `measured` (by us) and `reported` (by a provider)."""
    from arena.lab.runs.folder import RunError
    from arena.lab.runs.ledger import query
    from arena.lab.subjects.ledger import SUMMARY, ledger_lane
    from arena.lab.subjects.results import lane_folder, read_manifest

    place = lane_folder(folder)
    try:
        read_manifest(place)
        print_answer(query(place, ledger_lane(place), sql or SUMMARY, rebuild=rebuild), as_json)
    except RunError as error:
        fail(printable(str(error)))
