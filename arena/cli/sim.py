"""`arena sim`."""

import codecs
import sys
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def sim(
    scripts: Annotated[typer.FileBinaryRead, typer.Argument(metavar="FILE", help="JSON lines, or - for stdin.")],
) -> None:
    """Play scripted battles under fixed luck, and print every state as JSON lines."""
    import msgspec

    from arena.engine.sim import answer

    for line in scripts:
        if script := line.removeprefix(codecs.BOM_UTF8).strip():
            sys.stdout.buffer.write(msgspec.json.encode(answer(script)) + b"\n")
            sys.stdout.buffer.flush()
