"""`arena bench seat`."""

from pathlib import Path
from typing import Annotated, Final

import typer

from arena.cli.console import fail
from arena.cli.printable import printable

EXIT_NO_GAME_LEFT: Final = 3

app = typer.Typer()


@app.command()
def seat(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a run that is played with --server.")],
    entrant: Annotated[str, typer.Argument(metavar="ID", help="An outside entrant.")],
) -> None:
    """Wait for an outside entrant's next seat, and print its URL. Exits with 3 once it has no game left."""
    from arena.lab.bench.served.desk import next_seat
    from arena.lab.runs.folder import RunError

    try:
        url = next_seat(folder, entrant)
    except RunError as error:
        fail(printable(str(error)))
    if url is None:
        fail(printable(f"{entrant} has played all its games."), EXIT_NO_GAME_LEFT)
    typer.echo(printable(url))
