"""How a command runs, reads a file, and stops on a problem that the user can mend."""

import sys
from collections.abc import Coroutine
from io import TextIOWrapper
from typing import Any, Final, NoReturn, TypeVar

import typer

_WAKE_SECONDS: Final = 0.25

_Result = TypeVar("_Result")


def run_async(main: Coroutine[Any, Any, _Result]) -> _Result:
    """`asyncio.run`, whose loop would sleep through a Ctrl-C that came to another thread, or just as it dozed off."""
    import asyncio

    def wake() -> None:
        runner.get_loop().call_later(_WAKE_SECONDS, wake)

    with asyncio.Runner() as runner:
        wake()
        return runner.run(main)


def fail(message: str, code: int = 1) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)


def read_text(file: str, most: int, code: int = 1) -> str:
    """A file, or standard input for "-", up to one character past `most`. Exits with `code` if it cannot."""
    try:
        with TextIOWrapper(sys.stdin.buffer if file == "-" else open(file, "rb"), encoding="utf-8") as stream:
            return stream.read(most + 1)
    except OSError as error:
        fail(f"Cannot read {file!r}: {error.strerror}.", code)
    except UnicodeDecodeError:
        fail(f"{file!r} is not UTF-8 text. Save it as plain text with the UTF-8 encoding.", code)
