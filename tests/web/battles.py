"""Battles for the pages to show."""

import asyncio
from urllib.parse import quote

from arena.engine.teams import library, write_team
from tests.serving import create_battle, seated


def led_by(lead):
    """A whole team's paste, with the set `lead` first."""
    return "\n\n".join([lead, *write_team(library("kanto")["rain"]).split("\n\n")[2:]])


async def finished(server, name="Red", foe="Blue", **options):
    """`name` plays a whole battle against the random bot."""
    battle = await create_battle(server, p2={"agent": "random", "name": foe})
    async with seated(f"{battle['p1_url']}&name={quote(name)}", **options) as red:
        battle["end"] = await red.play_out()
    return battle


async def longest(server):
    """Both sides only switch, to the draw at turn 1,000."""

    async def dither(url):
        async with seated(url) as client:
            while (frame := await client.read("request", "end"))["type"] == "request":
                await client.send(type="choice", id=frame["id"], choice=frame["legal"][-1])
        return frame

    battle = await create_battle(server, p1={"team": "offence"}, p2={"team": "offence"})
    battle["end"], _ = await asyncio.gather(dither(battle["p1_url"]), dither(battle["p2_url"]))
    return battle
