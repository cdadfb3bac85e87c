"""The teams that ship with the package: one paste each in `library/<format>/`."""

from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Final

from arena.engine.formats import BUILT_IN, Format, get_format
from arena.engine.records import to_id
from arena.engine.team import Team
from arena.engine.teams.legality import check_team
from arena.engine.teams.names import nearest
from arena.engine.teams.problems import Problem, TeamError, quote
from arena.engine.teams.reader import parse_team
from arena.engine.teams.writer import write_team

LIBRARY_VERSION: Final = 1  # rises with any change to a team, since results on the library then change
_LONGEST_NAME: Final = 60


def library(format_id: str) -> dict[str, Team]:
    """The format's teams by name, in alphabetical order; it may have none. Raises `UnknownFormatError`."""
    return {team.name: team for team in _library_of(get_format(format_id))}


def library_team(name: str, format_id: str) -> Team:
    """The team of that name, in any letter case. Raises `TeamError`, whose message lists the names."""
    teams = {to_id(team.name): team for team in library(format_id).values()}
    if team := teams.get(to_id(name[:_LONGEST_NAME])):
        return team
    if not teams:
        raise TeamError([Problem(None, f"{format_id} has no library, so no team is called {quote(name)}.")])
    near = nearest(name, teams)
    guess = f" Did you mean {teams[near].name}?" if near else ""
    names = ", ".join(team.name for team in teams.values())
    raise TeamError([Problem(None, f"No library team is called {quote(name)}.{guess} The teams are: {names}.")])


def load_team(paste_or_name: str, format_id: str) -> Team:
    """A library team if the text is one short line, which no paste is, and otherwise `check_team`."""
    if (
        len(paste_or_name) <= _LONGEST_NAME
        and len(paste_or_name.strip().splitlines()) == 1
        and "|" not in paste_or_name
    ):
        return library_team(paste_or_name, format_id)
    return check_team(paste_or_name, format_id)


@cache
def _library_of(rules: Format) -> tuple[Team, ...]:
    """A user's format has those teams of the extended one that it allows, cut to its size."""
    borrowed = _read_library(rules.library) if rules.library and not rules.generated else ()
    if rules.id in BUILT_IN:
        return borrowed
    allowed = []
    for team in borrowed:
        with suppress(TeamError):
            allowed.append(check_team(write_team(Team(team.sets[: rules.team_size], team.name)), rules.id))
    return tuple(allowed)


@cache
def _read_library(format_id: str) -> tuple[Team, ...]:
    folder = resources.files("arena.engine.teams") / "library" / format_id
    pastes = {file.name.removesuffix(".txt"): file for file in folder.iterdir() if file.name.endswith(".txt")}
    return tuple(Team(parse_team(pastes[name].read_text("utf-8")).sets, name) for name in sorted(pastes))
