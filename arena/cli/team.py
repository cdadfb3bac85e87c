"""`arena team`: check a paste, and look into the library."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.console import fail, read_text

if TYPE_CHECKING:
    from arena.engine.team import Team

app = typer.Typer(no_args_is_help=True, help="Check a team, or look at the built-in ones.")

FormatOption = Annotated[str, typer.Option("--format", metavar="FORMAT", help="The format whose rules apply.")]


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A Showdown paste, or - for standard input.")],
    format_id: FormatOption = "kanto",
) -> None:
    """Print a team's canonical paste, or list every problem and exit with 1."""
    from arena.engine.teams import check_team

    with _reporting_problems():
        _print_sets(check_team(read_paste(file), format_id))


@app.command("list")
def list_teams(format_id: FormatOption = "kanto") -> None:
    """List the library's teams."""
    from arena.engine.records import SPECIES
    from arena.engine.teams import library

    with _reporting_problems():
        teams = library(format_id)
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
        _print_sets(library_team(name, format_id))


@contextmanager
def _reporting_problems() -> Iterator[None]:
    from arena.engine.formats import UnknownFormatError
    from arena.engine.teams import TeamError

    try:
        yield
    except (TeamError, UnknownFormatError) as error:
        fail(str(error))


def read_paste(file: str) -> str:
    from arena.engine.teams import MAX_PASTE_CHARACTERS

    return read_text(file, MAX_PASTE_CHARACTERS)


def _print_sets(team: "Team") -> None:
    """Without a header, so that one team prints the same whatever it was filed under, and in UTF-8, as it is read."""
    from arena.engine.team import Team
    from arena.engine.teams import write_team

    typer.echo(write_team(Team(team.sets)).encode(), nl=False)
