"""The turn loop, as clients meet it."""

import asyncio
import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from arena import engine
from arena.store import read_records
from tests.serving import connected, create_battle, http, seated, summary

BOT = {"agent": "random"}


def stored_story(tmp_path, battle, viewer):
    (record,) = read_records(str(tmp_path / "arena.db"), [battle["id"]])
    events = [event for step in record.steps for event in engine.decode_events(step.events)]
    return json.loads(msgspec.json.encode(engine.view_events(events, viewer)))


async def test_a_wrong_answer_says_why_and_the_seat_may_try_again(server):
    battle = await create_battle(server)
    async with seated(battle["p1_url"]) as red:

        async def refused(request_id, choice):
            await red.send(type="choice", id=request_id, choice=choice)
            error = await red.read("error")
            assert not error["fatal"]
            return f"{error['code']}: {error['message']}"

        assert (await refused(1, "switch 2")).startswith("stale_request: No request")
        async with seated(battle["p2_url"]) as blue:
            request = await red.read("request")
            assert await refused(0, "switch 2") == "stale_request: The request that waits for your answer has id 1."
            assert (await refused(1, "switch 1")).endswith(f"Choose one of: {', '.join(request['legal'])}.")
            await red.send(type="choice", id=1, choice="switch 2")
            assert (await refused(1, "switch 3")).startswith("stale_request")
            await blue.send(type="choice", id=(await blue.read("request"))["id"], choice="switch 2")
            assert (await red.read("request"))["view"]["p1"]["active_index"] == 1


async def test_each_viewer_gets_its_own_whole_story_once(server, tmp_path):
    battle = await create_battle(server)
    async with connected(battle["watch_url"]) as fan:
        assert (await fan.read("watching"))["view"] is None
        async with seated(battle["p1_url"]) as red, seated(battle["p2_url"]) as blue:
            ends = await asyncio.gather(red.play_out(), blue.play_out(), fan.play_out())
    assert {(end["winner"], end["reason"]) for end in ends} == {((await summary(server, battle))["winner"], "rules")}
    for client, viewer in ((red, 0), (blue, 1), (fan, engine.SPECTATOR)):
        assert client.events() == stored_story(tmp_path, battle, viewer)
    assert {event["max_hp"] for event in fan.events() if "max_hp" in event} == {100}
    steps = [frame["step"] for frame in fan.frames if frame["type"] == "update"]
    assert steps == list(range(len(steps)))


async def test_a_seat_that_drops_gets_the_pending_request_and_the_story_before_it(server, tmp_path):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        for _ in range(3):
            await red.answer(await red.read("request"))
        pending = await red.read("request")
        red.socket.transport.abort()
    async with seated(red.joined["resume_url"]) as back:
        assert await back.read("request") | {"clock": None} == pending | {"clock": None}
        assert back.events() == red.events()
        await back.answer(pending)
        end = await back.play_out()
    assert back.events() == stored_story(tmp_path, battle, 0)
    async with seated(red.joined["resume_url"]) as afterwards:
        assert await afterwards.read("end") == end
        assert afterwards.events() == back.events()


async def test_a_choice_made_before_a_drop_stands(server):
    battle = await create_battle(server)
    async with seated(battle["p2_url"]) as blue:
        async with seated(battle["p1_url"]) as red:
            await red.send(type="choice", id=(await red.read("request"))["id"], choice="switch 3")
        async with seated(red.joined["resume_url"]) as back:
            await blue.send(type="choice", id=(await blue.read("request"))["id"], choice="switch 2")
            request = await back.read("request")
    assert (request["id"], request["view"]["p1"]["active_index"]) == (2, 2)


async def test_nothing_is_announced_until_it_is_committed(server, tmp_path):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        request = await red.read("request")
        with closing(sqlite3.connect(tmp_path / "arena.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await red.answer(request)
            async with asyncio.timeout(20):
                while (health := await http("GET", f"{server}/healthz")).status_code == 200:
                    await asyncio.sleep(0.05)
            assert (health.status_code, "locked" in health.json()["message"]) == (503, True)
            assert (await http("POST", f"{server}/api/battles")).status_code == 503
            async with connected(battle["watch_url"]) as fan:
                assert (await fan.read("watching"))["steps"] == 1
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(red.socket.recv(), 0.05)
        assert (await red.play_out())["reason"] == "rules"


@pytest.mark.parametrize("broken", ["arena.match.match.resolve", "arena.match.story.view"])
async def test_an_engine_failure_ends_that_battle_with_no_result(server, monkeypatch, broken):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        request = await red.read("request")
        monkeypatch.setattr(broken, lambda *_: 1 / 0)
        await red.answer(request)
        end = await red.read("end")
    assert (end["winner"], end["reason"], (await summary(server, battle))["reason"]) == (None, "error", "error")


async def test_a_failure_keeps_what_is_needed_to_reproduce_it(server, tmp_path, monkeypatch):
    monkeypatch.setattr("arena.match.match.resolve", lambda *_: 1 / 0)
    midway = await create_battle(server, p2=BOT)
    async with seated(midway["p1_url"]) as red:
        request = await red.read("request")
        await red.answer(request)
        await red.read("end")
    assert (await summary(server, midway))["detail"].startswith(
        f"ZeroDivisionError at step 1: p1 {request['legal'][1]}, p2 "
    )
    assert (await http("GET", f"{server}/api/battles/{midway['id']}/replay")).status_code == 200

    seeds = []
    monkeypatch.setattr("arena.match.match.start", lambda *arguments: seeds.append(arguments[-1]) or 1 / 0)
    at_once = await create_battle(server, p1={"team": "rain"}, p2=BOT)
    async with seated(at_once["p1_url"]) as red:
        await red.read("end")
    assert (await summary(server, at_once))["detail"] == f"ZeroDivisionError at step 0: seed {seeds[0]}"
    with closing(sqlite3.connect(tmp_path / "arena.db")) as db:
        assert db.execute("SELECT given_team FROM seats WHERE battle_id = ?", [at_once["id"]]).fetchone() == ("rain",)
