"""Teams as text: reading pastes and packed teams, checking them against a format, writing them, and the library."""

from arena.engine.teams.builtin import LIBRARY_VERSION, library, library_team, load_team
from arena.engine.teams.legality import check_team
from arena.engine.teams.packed import pack_team
from arena.engine.teams.problems import Problem, TeamError
from arena.engine.teams.reader import parse_team
from arena.engine.teams.text import MAX_PASTE_CHARACTERS
from arena.engine.teams.writer import write_team

__all__ = [
    "LIBRARY_VERSION",
    "MAX_PASTE_CHARACTERS",
    "Problem",
    "TeamError",
    "check_team",
    "library",
    "library_team",
    "load_team",
    "pack_team",
    "parse_team",
    "write_team",
]
