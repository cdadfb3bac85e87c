import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.serving import connected, http, leaderboard, refusal_at, register, running_server, seated


def ladder(server, query=""):
    return f"{server.replace('http', 'ws')}/api/ladder?{query}"


async def test_two_agents_are_paired_play_on_the_same_socket_and_are_rated(server):
    async with (
        connected(ladder(server, "team=own"), **await register(server, "Red")) as red,
        connected(ladder(server, "name=Blue")) as blue,
    ):
        queued = await red.read("queued")
        await red.send(type="team", team="Pikachu")
        assert (await red.read("error"))["code"] == "bad_team"
        await red.send(type="team", team="rain")
        await blue.read("queued")
        joined = [await client.read("joined") for client in (red, blue)]
        await asyncio.gather(red.play_out(), blue.play_out())
    assert queued == {
        "type": "queued",
        "format": "kanto",
        "name": "Red",
        "verified": True,
        "rating": 1500,
        "needs_team": True,
    }
    assert {frame["seat"] for frame in joined} == {"p1", "p2"}
    board = await leaderboard(server)
    assert (board["verified"]["Red"]["games"], board["unverified"]["Blue"]["games"]) == (1, 1)


async def test_a_ladder_seat_can_be_resumed_but_not_renamed(server):
    async with connected(ladder(server, "name=Red")) as red, connected(ladder(server, "name=Blue")):
        await red.read("queued")
        joined = await red.read("joined")
        async with seated(joined["resume_url"] + "&name=Nobody") as again:
            assert (await again.read("request"))["names"][joined["seat"]] == "Red"


async def test_no_one_meets_itself_or_one_who_has_left(server):
    async with connected(ladder(server, "name=Gone")) as gone:
        await gone.read("queued")
    async with connected(ladder(server, "name=Red")) as first, connected(ladder(server, "name=RED")) as second:
        await first.read("queued")
        await second.read("queued")
        async with connected(ladder(server, "name=Blue")) as blue:
            await blue.read("queued")
            assert sorted((await blue.read("joined"))["names"].values()) == ["Blue", "Red"]
    assert len((await http("GET", f"{server}/api/battles")).json()["battles"]) == 1


async def test_one_who_leaves_while_the_battle_is_being_stored_loses_nothing_and_the_other_waits_on(server, tmp_path):
    async with connected(ladder(server, "name=Red")) as red, connected(ladder(server, "name=Gone&team=own")) as gone:
        await red.read("queued")
        await gone.read("queued")
        with closing(sqlite3.connect(tmp_path / "arena.db")) as lock:
            lock.execute("BEGIN IMMEDIATE")
            await gone.send(type="team", team="rain")
            await gone.socket.close()
            await asyncio.sleep(0.1)
        await asyncio.sleep(0.3)
        async with connected(ladder(server, "name=Blue")):
            assert sorted((await red.read("joined"))["names"].values()) == ["Blue", "Red"]
    assert await leaderboard(server) == {"verified": {}, "unverified": {}}


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("", "bad_name"),
        ("name=Player 1", "bad_name"),
        ("name=Red&format=johto", "unknown_format"),
        ("name=Owned", "name_taken"),
    ],
)
async def test_refusals(server, query, code):
    await register(server, "Owned")
    assert await refusal_at(ladder(server, query.replace(" ", "%20"))) == code


async def test_places_and_the_wait_are_limited(tmp_path):
    async with (
        running_server(tmp_path / "arena.db", ladder_places=1, waiting_seconds=1) as server,
        connected(ladder(server, "name=Red")) as red,
    ):
        await red.read("queued")
        await red.send(type="choice", id=1, choice="move surf")
        assert (await red.read("error"))["code"] == "bad_frame"
        assert await refusal_at(ladder(server, "name=Blue")) == "unavailable"
        assert await red.refusal() == "unavailable"
