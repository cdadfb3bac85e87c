"""What the commands that talk to a server share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Final

import typer

from arena.cli.console import fail
from arena.cli.printable import printable, printable_lines

DEFAULT_SERVER: Final = "http://127.0.0.1:8000"
SECRET_VARIABLE: Final = "ARENA_SECRET"

_MAX_SECRET_CHARACTERS: Final = 4096

ServerOption = Annotated[str, typer.Option(metavar="URL", help="The server's address.")]
PatienceOption = Annotated[float, typer.Option(metavar="SECONDS", min=0, help="How long to try a lost server.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the server's answer as JSON.")]
SecretFileOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", readable=False, help="A file that holds a handle's secret.", show_default=f"${SECRET_VARIABLE}"
    ),
]


def read_secret(file: Path | None) -> str | None:
    """No message names the file, in case the secret itself was typed there."""
    if file is None:
        return os.environ.get(SECRET_VARIABLE) or None
    try:
        with file.open(encoding="utf-8-sig") as stream:
            return stream.read(_MAX_SECRET_CHARACTERS)
    except OSError as error:
        fail(f"Cannot read the secret file: {error.strerror}.")
    except UnicodeDecodeError:
        fail("The secret file is not UTF-8 text. Save it as plain text with the UTF-8 encoding.")


@contextmanager
def reporting_failure() -> Iterator[None]:
    from arena.remote.errors import RemoteError

    try:
        yield
    except RemoteError as error:
        fail(printable_lines(str(error)))


def note_loss(why: str) -> None:
    typer.echo(printable(f"{why} Trying again."), err=True)
