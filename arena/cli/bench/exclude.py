"""`arena bench exclude`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.console import fail
from arena.cli.printable import printable

app = typer.Typer()


@app.command()
def exclude(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The run's folder.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. Reports show it.")],
    game: Annotated[str | None, typer.Option(metavar="NAME", help="One game, by its name or its file.")] = None,
    entrant: Annotated[str | None, typer.Option(metavar="ID", help="This entrant's games.")] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="The games with this team.")] = None,
    index: Annotated[int | None, typer.Option(metavar="N", min=0, help="The games with this seed, from 0.")] = None,
) -> None:
    """Leave the games that fit all the options out of reports. Nothing is deleted."""
    from arena.lab.bench.exclude import exclude
    from arena.lab.bench.results import read_run
    from arena.lab.runs.document import counted
    from arena.lab.runs.folder import RunError

    given = {"game": game and Path(game).name.removesuffix(".json"), "entrant": entrant, "team": team, "index": index}
    try:
        count = exclude(read_run(folder), {key: str(it) for key, it in given.items() if it is not None}, reason)
    except RunError as error:
        fail(printable(str(error)))
    typer.echo(f"Excluded {counted(count, 'game')}. The files are kept, and reports list the exclusion.")
