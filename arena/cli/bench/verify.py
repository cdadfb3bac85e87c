"""`arena bench verify`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

import typer

from arena.cli.console import fail
from arena.cli.printable import printable

if TYPE_CHECKING:
    from arena.lab.bench.verify import Audit

EXIT_INCOMPLETE: Final = 3

_LISTED: Final = 20  # of each kind of finding

app = typer.Typer()


@app.command()
def verify(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The run's folder.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every finding as JSON.")] = False,
    all_bots: Annotated[
        bool, typer.Option("--all-bots", help="Ask the slate's slow bots for their choices again too.")
    ] = False,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, show_default="one for each core")] = None,
) -> None:
    """Play each game again, and check it against the plan and the stamps.

    Exits with 0 if the whole plan is verified, 1 if anything is rejected, and 3 if games are missing or unchecked.
    """
    from msgspec import json

    from arena.lab.bench.results import read_run
    from arena.lab.bench.verify import verify_run
    from arena.lab.pool import cores
    from arena.lab.runs.folder import RunError

    try:
        audit = verify_run(read_run(folder), workers or cores(), all_bots=all_bots)
    except RunError as error:
        fail(printable(str(error)))
    typer.echo(json.format(json.encode(audit)) if as_json else "\n".join(map(printable, _lines(audit))))
    raise typer.Exit(0 if audit.complete else EXIT_INCOMPLETE if audit.ok else 1)


def _lines(audit: "Audit") -> Iterator[str]:
    from arena.lab.runs.document import counted

    kinds = {
        "rejected": [f"{it.file}: REJECTED: {it.why}" for it in audit.rejected],
        "not checked": [f"{it.file}: not checked: {it.why}" for it in audit.unchecked],
        "missing": [f"{name}: missing" for name in audit.missing],
    }
    for kind, lines in kinds.items():
        yield from lines[:_LISTED]
        if len(lines) > _LISTED:
            yield f"And {len(lines) - _LISTED:,} more {kind}. --json lists them all."
    short = f", but {counted(len(audit.missing), 'game')} of it missing" if audit.missing else ""
    yield f"The run's stamp: {audit.stamp}{short}."
    for stamp, count in audit.stamps.items():
        yield f"  {counted(count, 'game')} stamped {stamp}"
    if audit.bots:
        yield f"Asked for their choices again: {', '.join(audit.bots)}."
    others = {"attempt": audit.attempts, "exclusion": audit.exclusions, "early stop": audit.early_stops}
    if any(others.values()):
        yield f"Also recorded: {', '.join(counted(count, noun) for noun, count in others.items() if count)}."
    rest = "".join(f"; {len(lines):,} {kind}" for kind, lines in kinds.items() if lines)
    yield f"{audit.verified:,} verified of {counted(audit.planned, 'planned game')}{rest}."
