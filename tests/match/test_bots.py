import asyncio
import sys

import pytest

from arena.store import read_records
from arena_protocol import RESIGN, Agent, Fallback
from tests.agents.diarist import Diarist
from tests.serving import connected, create_battle, http, running_server, seated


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


@pytest.mark.parametrize("spec", ["llm", "cmd", "cmd:true", "llm:test", "random:seed=1", "arena_agents:Agent"])
async def test_a_server_neither_seats_nor_lists_an_agent_with_a_subject_or_options(server, spec):
    refusal = await http("POST", f"{server}/api/battles", json={"p2": {"agent": spec}})
    assert (refusal.status_code, refusal.json()["code"]) == (400, "unknown_agent")
    listed = (await http("GET", f"{server}/web/options")).json()["agents"]
    assert "random" in listed and not {"llm", "cmd"} & set(listed)
    assert refusal.json()["message"].endswith(f"The agents are: {', '.join(listed)}.")


async def test_a_bot_is_finished_once_whether_it_plays_is_refused_a_seat_or_the_server_stops(tmp_path, monkeypatch):
    bots = [Diarist(), Diarist(), Diarist()]
    hired = iter(bots)
    monkeypatch.setattr("arena.match.bots.load_agent", lambda *_, **__: next(hired))
    async with running_server(tmp_path / "arena.db", live_battles=2) as server:
        played, _ = [await create_battle(server, p2={"agent": "random"}) for _ in range(2)]
        assert (await http("POST", f"{server}/api/battles", json={"p2": {"agent": "random"}})).status_code == 503
        async with seated(played["p1_url"]) as red:
            await red.read("request")
            await red.send(type="resign")
            await red.read("end")
    assert [[end and end.winner for end in bot.ends] for bot in bots] == [["p2"], [None], [None]]


async def test_a_bot_may_fall_back_and_resign(tmp_path, monkeypatch):
    answers = iter([Fallback("switch 2"), RESIGN])
    monkeypatch.setattr("arena.match.bots.load_agent", lambda *_, **__: Plain(lambda: next(answers)))
    async with running_server(tmp_path / "arena.db") as server:
        battle = await create_battle(server, p2={"agent": "random"})
        async with seated(battle["p1_url"]) as red:
            await red.play_out()
    (record,) = read_records(str(tmp_path / "arena.db"), [battle["id"]])
    assert (record.reason, record.winner, record.steps[1].choosers) == ("resigned", "p1", ("agent", "fallback"))
