"""A team for someone who has brought none."""

from random import Random

from arena.dealing.random_battle import random_battle
from arena.dealing.random_teams import random_team
from arena.engine import Team
from arena.engine.formats import get_format
from arena.engine.teams import library

__all__ = ["deal_team", "random_battle", "random_team"]


def deal_team(format_id: str, rng: Random) -> Team:
    """A generated team, or one of the library's, or if the format allows none of those, any legal team.

    Only a library team has a name. Raises `FormatError`.
    """
    if get_format(format_id).generated:
        return random_battle(format_id).team(rng)
    teams = list(library(format_id).values())
    return rng.choice(teams) if teams else random_team(format_id, rng)
