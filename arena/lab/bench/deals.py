"""The teams and rules of one game, for playing it and for playing it again."""

from functools import lru_cache
from random import Random
from typing import Final

from arena.dealing import deal_team
from arena.engine import parse_team
from arena.engine.formats import Format, add_format
from arena.lab.table import Deal

DEALT: Final = "dealt"  # as a team's name and its paste: each seed deals a team to each seat

_team_of: Final = lru_cache(1024)(parse_team)


def deal_of(format_id: str, rules: Format | None, team: str, seed: int) -> Deal:
    """`rules` are those of a user's format, which this process then knows. Raises `ValueError`."""
    if rules:
        add_format(rules)
    if team == DEALT:
        rng = Random(f"teams:{seed}")
        return Deal(format_id, (deal_team(format_id, rng), deal_team(format_id, rng)), seed)
    return Deal(format_id, (_team_of(team), _team_of(team)), seed)
