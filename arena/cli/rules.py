"""`arena rules`."""

from collections import Counter
from typing import Annotated

import typer

from arena.cli import rules_ask
from arena.cli.formats import FormatOption, read_format

app = typer.Typer(help="Ask about the rules that the engine plays.", no_args_is_help=True)
app.command(cls=rules_ask.AskCommand)(rules_ask.ask)


@app.command()
def book() -> None:
    """Print the numbered rules that the referee cites."""
    from arena.referee import rulebook

    typer.echo(rulebook.text().encode(), nl=False)


@app.command()
def census(as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False) -> None:
    """Put a model-written corpus of questions from play to the referee, and count how many it answers."""
    import msgspec

    from arena.referee.census import report, take_census

    findings = take_census()
    typer.echo(msgspec.json.encode(findings) if as_json else report(findings).encode())


@app.command()
def coverage(
    format_id: FormatOption = "kanto",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List each move, ability and item of a format as implemented, without effect, or missing."""
    import msgspec

    from arena.engine.census import census

    entries = census(read_format(format_id).id)
    if as_json:
        typer.echo(msgspec.json.encode(entries))
        return
    for entry in entries:
        typer.echo(f"{entry.kind:<8} {entry.name:<22} {entry.coverage:<12} {entry.reason}".rstrip())
    typer.echo()
    for kind in ("move", "ability", "item"):
        counts = Counter(entry.coverage for entry in entries if entry.kind == kind)
        tally = (
            f"{counts['implemented']} implemented, {counts['no effect']} without effect, {counts['missing']} missing"
        )
        typer.echo(f"{kind:<8} {tally}")
