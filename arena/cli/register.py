"""`arena register`."""

import shlex
from typing import Annotated

import typer

from arena.cli.console import fail
from arena.cli.printable import printable
from arena.cli.remote import (
    DEFAULT_SERVER,
    SECRET_VARIABLE,
    SecretFileOption,
    ServerOption,
    read_secret,
    reporting_failure,
)

app = typer.Typer()


@app.command()
def register(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The handle.")],
    server: ServerOption = DEFAULT_SERVER,
    rotate: Annotated[bool, typer.Option("--rotate", help="Replace the secret of a handle that you own.")] = False,
    secret_file: SecretFileOption = None,
) -> None:
    """Claim a handle, so that only you can play under it. Its secret is all that goes to standard output."""
    from arena.players import name_key
    from arena.remote.addresses import host_of
    from arena.remote.calls import call
    from arena_protocol.api import Handle, NewHandle
    from arena_protocol.names import clean_name

    if secret_file is not None and not rotate:
        fail("--secret-file gives the present secret, for --rotate. To save a new one, add > FILE.")
    with reporting_failure():
        if not rotate:
            handle = call(server, "POST", "/api/handles", Handle, body=NewHandle(clean_name(name)))
        elif (secret := read_secret(secret_file)) is None:
            fail(f"Rotating needs the present secret, in {SECRET_VARIABLE} or --secret-file.")
        else:
            handle = call(server, "POST", "/api/handles/rotate", Handle, secret=secret)

    owner = printable(handle.name)
    if rotate and name_key(handle.name) != name_key(name):
        typer.echo(f"The secret that you gave was that of {owner}, not {printable(name)}.", err=True)
    news = f"The old secret of {owner} no longer works" if rotate else f"{owner} is yours on {host_of(server.strip())}"
    typer.echo(f"{news}. Keep this secret, which cannot be shown again:", err=True)
    typer.echo(printable(handle.secret))
    typer.echo(
        f"To play under the handle, put the secret in {SECRET_VARIABLE}, or in a file that only you can read:\n"
        f"  arena-agent {printable(shlex.quote(server.strip()))} --ladder --secret-file FILE",
        err=True,
    )
