import asyncio
import sys

import pytest

from arena_protocol import Agent
from tests.serving import connected, create_battle, running_server, seated


class Plain(Agent):
    def __init__(self, act):
        self.act = act

    def choose(self, request):
        return self.act()


class Async(Plain):
    async def choose(self, request):
        return self.act()


def cancel():
    raise asyncio.CancelledError


FAULTY = {
    "raises": Plain(lambda: 1 / 0),
    "illegal": Plain(lambda: "move nothing"),
    "no text": Plain(lambda: None),
    "a list": Plain(list),
    "exits": Async(sys.exit),
    "is cancelled": Async(cancel),
    "stalls": Plain(lambda: asyncio.sleep(3600)),
}


@pytest.mark.parametrize("fault", FAULTY)
async def test_a_faulty_bot_forfeits(tmp_path, monkeypatch, fault):
    monkeypatch.setattr("arena.match.bots.load_agent", lambda *_, **__: FAULTY[fault])
    silent = fault in ("stalls", "is cancelled")
    clock = {"choice_seconds": 0.3, "reserve_seconds": 0, "timeouts_in_a_row": 2} if silent else {}
    async with running_server(tmp_path / "arena.db", **clock) as server:
        battle = await create_battle(server, p2={"agent": "random"})
        async with seated(battle["p1_url"]) as red:
            end = await red.play_out()
    assert (end["winner"], end["reason"]) == ("p1", "timeout" if silent else "forfeit")


async def test_two_bots_play_by_themselves_and_have_no_invitations(server):
    battle = await create_battle(server, p1={"agent": "random"}, p2={"agent": "random", "name": "Dice"})
    assert (battle["p1_url"], battle["p2_url"]) == (None, None)
    async with connected(battle["watch_url"]) as fan:
        await fan.read("watching")
        end = await fan.play_out()
    assert (end["reason"], end["names"]) == ("rules", {"p1": "random", "p2": "Dice"})
