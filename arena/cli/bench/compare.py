"""`arena bench compare`."""

import os
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail
from arena.cli.output import Csv, Html, Json, Markdown, Out, TableName, choose_output
from arena.cli.printable import printable

if TYPE_CHECKING:
    from arena.lab.bench.arms import Arm

app = typer.Typer()

_FORMS = "Give DIR, DIR A, DIR A B, DIR1 DIR2, or DIR1:A DIR2:B, where A and B are entrants' ids."

_Target = tuple[Path, str | None]


@app.command()
def compare(
    arms: Annotated[list[str], typer.Argument(metavar="ARMS...", help=_FORMS)],
    as_json: Json = False,
    markdown: Markdown = False,
    csv: Csv = False,
    html: Html = False,
    table: TableName = None,
    out: Out = None,
) -> None:
    """Join two arms by seed, and say whether one is better."""
    from arena.lab.bench.compare import compare
    from arena.lab.bench.compare_document import comparison_document
    from arena.lab.runs.folder import RunError

    first, second = _targets(arms)
    output = choose_output(out, table, first[0] / "compare.html", json=as_json, markdown=markdown, csv=csv, html=html)
    try:
        found = compare(_pairs(first, second))
    except RunError as error:
        fail(printable(str(error)))
    output.write(found, comparison_document(found))


def _targets(words: list[str]) -> tuple[_Target, _Target]:
    """An id of `None` leaves the choice of entrant open."""
    folder, id = _target(words[0])
    if len(words) == 1:
        return (folder, id), (folder, None)
    if len(words) == 3 and id is None:
        return (folder, words[1]), (folder, words[2])
    if len(words) > 2:
        fail(_FORMS, 2)
    other = _target(words[1])
    if _is_run(other[0]) or os.sep in words[1]:
        return (folder, id), other
    return ((folder, id), (folder, words[1])) if id else ((folder, words[1]), (folder, None))


def _target(word: str) -> _Target:
    """Both a path and an id may hold colons."""
    for place in reversed(range(len(word) + 1)):
        if word[place : place + 1] in ("", ":") and _is_run(Path(word[:place])):
            return Path(word[:place]), word[place + 1 :] or None
    return Path(word), None


def _is_run(path: Path) -> bool:
    from arena.lab.runs.folder import RunFolder

    return os.path.isfile(RunFolder(path).manifest)


def _pairs(first: _Target, second: _Target) -> list[tuple["Arm", "Arm"]]:
    from arena.lab.bench.arms import arms_of
    from arena.lab.bench.compare import likely_pairs
    from arena.lab.bench.evidence import Evidence
    from arena.lab.bench.results import read_run

    ours = arms_of(Evidence(read_run(first[0])))
    is_one_run = os.path.realpath(first[0]) == os.path.realpath(second[0])
    theirs = ours if is_one_run else arms_of(Evidence(read_run(second[0])))
    if first[1] is None and second[1] is None:
        return likely_pairs([*ours.values()], None if is_one_run else [*theirs.values()])
    if pairs := [(a, b) for a, b in product(_named(ours, first), _named(theirs, second)) if a is not b]:
        return pairs
    fail("Those are one arm. Name two.", 2)


def _named(arms: dict[str, "Arm"], target: _Target) -> list["Arm"]:
    folder, id = target
    if id is None:
        return list(arms.values())
    if id not in arms:
        fail(printable(f"{id!r} is no run folder, and no entrant in {folder}. Its entrants are: {', '.join(arms)}."))
    return [arms[id]]
