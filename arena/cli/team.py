"""`arena team`: check a paste, and look into the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail, read_text
from arena.cli.formats import FormatOption, read_format

if TYPE_CHECKING:
    from arena.engine.team import Team

app = typer.Typer(no_args_is_help=True, help="Check a team, or look at the built-in ones.")


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A paste or a packed team, or - for standard input.")],
    format_id: FormatOption = "kanto",
) -> None:
    """Print a team's canonical paste, or list every problem and exit with 1."""
    from arena.engine.teams import check_team

    with _reporting_problems():
        _print_sets(check_team(read_paste(file), read_format(format_id).id))


@app.command("list")
def list_teams(format_id: FormatOption = "kanto") -> None:
    """List the library's teams."""
    from arena.engine.records import SPECIES
    from arena.engine.teams import library

    rules = read_format(format_id)
    teams = library(rules.id)
    if not teams:
        typer.echo(f"{rules.id} has no library. Its teams are dealt at random.")
        return
    width = max(map(len, teams))
    for name, team in teams.items():
        typer.echo(f"{name:{width}}  {', '.join(SPECIES[pokemon.species].name for pokemon in team.sets)}")


@app.command()
def show(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name from `arena team list`.")],
    format_id: FormatOption = "kanto",
) -> None:
    """Print a library team's paste."""
    from arena.engine.teams import library_team

    with _reporting_problems():
        _print_sets(library_team(name, read_format(format_id).id))


@contextmanager
def _reporting_problems() -> Iterator[None]:
    from arena.engine.teams import TeamError

    try:
        yield
    except TeamError as error:
        fail(str(error))


def read_paste(file: str) -> str:
    from arena.engine.teams import MAX_PASTE_CHARACTERS

    return read_text(file, MAX_PASTE_CHARACTERS)


def _print_sets(team: "Team") -> None:
    """Without a header, so that one team prints the same whatever it was filed under, and in UTF-8, as it is read."""
    from arena.engine.team import Team
    from arena.engine.teams import write_team

    typer.echo(write_team(Team(team.sets)).encode(), nl=False)
