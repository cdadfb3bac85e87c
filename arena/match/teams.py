"""The teams that seats play with. A seat keeps one as text: a paste, or a library team's name."""

import asyncio
from random import Random

from arena.engine.teams import TeamError, library, load_team, write_team
from arena.match.refusal import RefusalError


def deal_team(format_id: str, rng: Random) -> str:
    return rng.choice(list(library(format_id)))


async def accept_team(text: str, format_id: str, whose: str) -> str:
    """The team in a form that loads quickly. Raises `RefusalError`, which lists every problem."""
    if text in library(format_id):
        return text
    try:
        # Finding the nearest name for each typo of a long paste takes longer than a turn may wait.
        return write_team(await asyncio.to_thread(load_team, text, format_id))
    except TeamError as error:
        raise RefusalError("bad_team", f"{whose} team cannot be played:\n{error}") from None
