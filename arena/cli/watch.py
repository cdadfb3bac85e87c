"""`arena watch`."""

from typing import Annotated

import typer

from arena.cli.console import run_async
from arena.cli.remote import PatienceOption, reporting_failure
from arena.remote import OUTAGE_SECONDS

app = typer.Typer()


@app.command()
def watch(
    url: Annotated[str, typer.Argument(metavar="URL", help="The battle's watch_url, or its http:// URL.")],
    patience: PatienceOption = OUTAGE_SECONDS,
) -> None:
    """Show a live battle, with HP bars and plain English."""

    from arena.cli.spectator import spectate
    from arena.remote.line import Patience

    with reporting_failure():
        run_async(spectate(url, patience=Patience(patience)))
