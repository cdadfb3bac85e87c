"""`arena exam`."""

from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from arena.cli.console import fail
from arena.cli.lane import Concurrency, OutFolder, SubjectSpec, ledger, run_subject
from arena.cli.output import Csv, Html, Json, Markdown, Out, Output, TableName, choose_output
from arena.cli.printable import printable

if TYPE_CHECKING:
    from arena.lab.exam.sheets import Submission

_PROBLEMS_SHOWN: Final = 20

app = typer.Typer(no_args_is_help=True, help="Examine a model or a program on the rules.")


class Given(StrEnum):
    NONE = "none"
    RULEBOOK = "rulebook"
    REFEREE = "referee"


@app.command()
def run(
    subject: SubjectSpec,
    out: OutFolder,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME", help="A set; repeat for more.", show_default="all")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32, metavar="N", help="Draw other questions.")] = None,
    size: Annotated[int | None, typer.Option(min=1, metavar="N", help="Questions in each set.")] = None,
    grounding: Annotated[Given, typer.Option(help="What the subject is given to rule by.")] = Given.NONE,
    concurrency: Concurrency = 1,
) -> None:
    """Ask the questions that the folder lacks. The reference subjects are decline, guess and referee."""
    from msgspec import convert

    from arena.lab.exam.papers import DEFAULT_SEED
    from arena.lab.exam.prompts import Grounding
    from arena.lab.exam.references import REFERENCES
    from arena.lab.exam.running import exam_lane
    from arena.lab.exam.sheets import submission_of, write_submission
    from arena.lab.runs.folder import RunError

    names = [name.strip() for given in sets or () for name in given.split(",")]
    plan = names, DEFAULT_SEED if seed is None else seed, size, convert(grounding.value, Grounding)
    finished = run_subject(lambda: exam_lane(*plan), subject, out, concurrency, REFERENCES)
    _write_report([submission_of(finished)], Output("text", None, None))
    try:
        typer.echo(printable(f"The file to submit: {write_submission(finished)}"), err=True)
    except RunError as error:
        fail(printable(str(error)))


@app.command()
def score(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Folders of runs, or submitted files.")],
    as_json: Json = False,
    markdown: Markdown = False,
    csv: Csv = False,
    html: Html = False,
    table: TableName = None,
    out: Out = None,
) -> None:
    """Show each run's scorecard, and for several a leaderboard. A submitted file is validated first."""
    output = choose_output(out, table, Path("exam.html"), json=as_json, markdown=markdown, csv=csv, html=html)
    if out and out.resolve() in {it.resolve() for run in runs for it in (run, run / "submission.json")}:
        fail(printable(f"{out} would replace a submission. Choose another name."), 2)
    _write_report([_read(path, is_checked=not path.is_dir()) for path in runs], output)


@app.command()
def validate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A submitted file, or a run's folder.")],
) -> None:
    """Check the questions, keys and grades against the generated sets. Exits with 1 if any differ, 2 if unreadable."""
    submission = _read(file, is_checked=True)
    papers = "; ".join(paper.label for paper in submission.papers)
    typer.echo(printable(f"Valid: {len(submission.answers):,} answers by {submission.subject.label} to {papers}."))


app.command()(ledger)


def _read(path: Path, *, is_checked: bool) -> "Submission":
    from arena.lab.exam.sheets import read_submission
    from arena.lab.exam.validation import problems_in
    from arena.lab.runs.folder import RunError

    try:
        submission = read_submission(path)
    except RunError as error:
        fail(printable(str(error)), 2)
    problems = problems_in(submission) if is_checked else iter(())
    if shown := list(islice(problems, _PROBLEMS_SHOWN)):
        more = ["There are more."] if next(problems, None) else []
        fail("\n".join(map(printable, [f"{path} is rejected.", *shown, *more])))
    return submission


def _write_report(submissions: "list[Submission]", output: Output) -> None:
    from arena.lab.exam.scorecard import exam_document
    from arena.lab.exam.scores import make_report

    report = make_report(submissions)
    output.write(report, exam_document(report))
