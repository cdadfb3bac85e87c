"""The `arena-mcp` command. It imports heavy things late, to keep `--help` quick."""

import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from arena.cli.console import fail, run_async
from arena.cli.formats import read_format
from arena.cli.remote import SecretFileOption, read_secret, reporting_failure

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def serve_tools(
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The arena to play on.", show_default="a private one, started when needed"),
    ] = None,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Keep the private arena's battles in this file.", show_default="not kept"),
    ] = None,
    format_files: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="FILE", help="Also know the format in this TOML file. May be repeated."),
    ] = None,
    secret_file: SecretFileOption = None,
    wait_seconds: Annotated[
        int, typer.Option(metavar="N", min=1, max=3600, help="The longest that a call waits for the opponent.")
    ] = 25,
) -> None:
    """Let a coding assistant play: an MCP server on standard input and output, for the assistant's client to start."""
    if find_spec("mcp") is None:
        fail("arena-mcp needs the mcp extra: pip install 'battle-arena[mcp]'")
    if server is not None and db is not None:
        fail("--db is for the private arena, and a server keeps its own battles. Give --server or --db, not both.")
    if server is None and secret_file is not None:
        fail("A secret belongs to one server. Name it with --server.")

    from arena_agents.mcp.server import serve
    from arena_agents.mcp.venue import Venue

    for file in format_files or ():
        read_format(file)
    with reporting_failure():
        venue = Venue(server, read_secret(secret_file), db)
    if sys.stdin.isatty():
        typer.echo("arena-mcp waits for an MCP client on standard input. See docs/mcp.md; Ctrl-C stops it.", err=True)
    run_async(serve(venue, wait_seconds))


def main() -> None:
    app()
