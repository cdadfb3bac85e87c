"""`arena serve`."""

import gc
import sys
from contextlib import AbstractAsyncContextManager
from typing import Annotated

import typer

from arena.cli.console import fail

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8000,
    db: Annotated[str, typer.Option(metavar="PATH", help="The SQLite file, which is made if missing.")] = "arena.db",
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The server's address as clients see it, behind a proxy or NAT.")
    ] = None,
) -> None:
    """Run the server until Ctrl-C."""
    from arena.gateway import ServeError, configure_logs, serving
    from arena.store import StoreError

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    configure_logs()
    # Turns make many objects and no cycles, so the collector need not scan so often, nor the modules at all.
    gc.freeze()
    gc.set_threshold(10_000)
    try:
        run(_serve_until_signal(serving(db, host, port, public_url), db))
    except (ServeError, StoreError) as error:
        fail(str(error))


async def _serve_until_signal(server: AbstractAsyncContextManager[str], db: str) -> None:
    import asyncio
    import signal

    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    try:
        async with server as address:
            typer.echo(f"Battle Arena is listening on {address} and storing battles in {db}")
            await stop.wait()
    finally:
        stop.set()
