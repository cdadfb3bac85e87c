"""`arena watch`."""

from typing import Annotated

import typer

from arena.cli.console import fail
from arena.cli.printable import printable

app = typer.Typer()


@app.command()
def watch(
    url: Annotated[str, typer.Argument(metavar="URL", help="The battle's watch_url, or its http:// URL.")],
) -> None:
    """Show a live battle, with HP bars and plain English."""
    import asyncio

    from arena.cli.spectator import WatchError, spectate

    try:
        asyncio.run(spectate(url))
    except WatchError as error:
        fail(printable(str(error)))
