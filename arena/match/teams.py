"""The teams that seats play with."""

import asyncio
import secrets

from arena.engine import Team
from arena.engine.teams import TeamError, library, load_team
from arena.match.refusal import RefusalError


def deal_team(format_id: str) -> Team:
    return secrets.choice(list(library(format_id).values()))


async def read_team(text: str, format_id: str, whose: str) -> Team:
    """`text` is a paste or a library team's name. Raises `RefusalError`, which lists every problem."""
    if text in library(format_id):
        return library(format_id)[text]
    try:
        # Finding the nearest name for each typo of a long paste takes longer than a turn may wait.
        return await asyncio.to_thread(load_team, text, format_id)
    except TeamError as error:
        raise RefusalError("bad_team", f"{whose} team cannot be played:\n{error}") from None
