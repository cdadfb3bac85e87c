"""The teams that seats play with. A seat keeps one as text: a paste, a library team's name, or a seed to deal from."""

import asyncio
from random import Random
from typing import Final

from arena import dealing
from arena.engine import Team
from arena.engine.formats import get_format
from arena.engine.teams import TeamError, library, load_team, write_team
from arena.match.refusal import RefusalError

_DEALT: Final = "dealt from "  # `accept_team` gives no such text, so no client can pick its seed.


def deal_team(format_id: str, rng: Random) -> str:
    names = list(library(format_id))
    return rng.choice(names) if names else f"{_DEALT}{rng.getrandbits(128)}"


def seat_team(text: str, format_id: str) -> Team:
    """The team for a text from `deal_team` or `accept_team`."""
    if text.startswith(_DEALT) and (seed := text.removeprefix(_DEALT)).isdecimal():
        return dealing.deal_team(format_id, Random(int(seed)))
    return load_team(text, format_id)


async def accept_team(text: str, format_id: str, whose: str, *, from_creator: bool = False) -> str:
    """The team in a form that loads quickly. Raises `RefusalError`, which lists every problem.

    Where teams are generated only a battle's creator can set one, and that battle is not rated.
    """
    if get_format(format_id).generated and not from_creator:
        raise RefusalError("bad_team", f"In {format_id} the server deals the teams. Leave the team out.")
    if text in library(format_id):
        return text
    try:
        # Finding the nearest name for each typo of a long paste takes longer than a turn may wait.
        return write_team(await asyncio.to_thread(load_team, text, format_id))
    except TeamError as error:
        raise RefusalError("bad_team", f"{whose} team cannot be played:\n{error}") from None
