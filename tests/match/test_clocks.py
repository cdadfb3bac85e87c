import asyncio
import os
import signal

import pytest

from arena.store import read_records
from tests.serving import create_battle, http, refusal_at, running_server, seated, server_process, summary


async def test_the_clock_chooses_for_a_silent_seat_until_it_forfeits(server, tmp_path):
    battle = await create_battle(server, p2={"agent": "random"}, clock={"choice_seconds": 0.3, "reserve_seconds": 0.1})
    async with seated(battle["p1_url"]) as red:
        first = await red.read("request")
        second = await red.read("request")
        await red.answer(first)
        assert (await red.read("error"))["code"] == "stale_request"
        while (end := await red.read("request", "end"))["type"] != "end":
            pass
    assert (first["clock"]["reserve"], second["clock"]["reserve"]) == (0.1, 0)
    assert 0.1 < first["clock"]["left"] <= 0.4
    assert (end["winner"], end["reason"], (await summary(server, battle))["reason"]) == ("p2", "timeout", "timeout")
    (record,) = read_records(str(tmp_path / "arena.db"))
    assert (record.steps[1].choosers, record.steps[1].choices[0]) == (("clock", "agent"), first["legal"][0])


async def test_the_clocks_choice_fixes_the_name_so_a_loss_cannot_be_shed(server):
    battle = await create_battle(server, p2={"agent": "random"}, clock={"choice_seconds": 0.3})
    async with seated(battle["p1_url"] + "&name=Red") as red:
        await red.read("request")
        await red.read("request")
    assert await refusal_at(battle["p1_url"] + "&name=Nobody") == "invitation_used"
    async with seated(red.joined["resume_url"] + "&name=Nobody") as again:
        assert again.joined["names"]["p1"] == "Red"


async def test_reconnecting_neither_resets_the_clock_nor_loses_it(server):
    battle = await create_battle(server, p2={"agent": "random"}, clock={"choice_seconds": 100, "reserve_seconds": 50})
    async with seated(battle["p1_url"]) as red:
        before = (await red.read("request"))["clock"]
    await asyncio.sleep(0.3)
    async with seated(red.joined["resume_url"]) as again:
        after = (await again.read("request"))["clock"]
    assert 100 < after["left"] < before["left"] - 0.25
    assert after["reserve"] == 50


async def test_a_long_absence_forfeits_and_the_absent_seat_can_learn_of_it(tmp_path):
    async with running_server(tmp_path / "arena.db", absent_seconds=0.2) as server:
        battle = await create_battle(server)
        async with seated(battle["p2_url"]) as blue:
            async with seated(battle["p1_url"]) as red:
                await red.read("request")
            end = await blue.play_out()
        async with seated(red.joined["resume_url"]) as again:
            assert (await again.read("end"))["reason"] == end["reason"] == "absent"
    assert end["winner"] == "p2"


async def test_a_seat_can_resign_even_after_it_has_chosen(server):
    battle = await create_battle(server)
    async with seated(battle["p1_url"]) as red, seated(battle["p2_url"]) as blue:
        await red.answer(await red.read("request"))
        await red.send(type="resign")
        await blue.read("request")
        ends = [await client.read("end") for client in (red, blue)]
    assert [(end["winner"], end["reason"]) for end in ends] == [("p2", "resigned")] * 2
    assert [end["events"] for end in ends] == [[], []]


async def test_resigning_before_the_start_gives_no_one_a_win(server):
    async with seated((await create_battle(server, p2={"name": "Blue"}))["p1_url"]) as red:
        await red.send(type="resign")
        end = await red.read("end")
    assert (end["winner"], end["reason"]) == (None, "abandoned")


async def test_a_battle_whose_seats_never_fill_expires(tmp_path):
    async with running_server(tmp_path / "arena.db", waiting_seconds=0.3) as server:
        battle = await create_battle(server)
        async with seated(battle["p1_url"]) as red:
            end = await red.read("end")
        async with seated(battle["p2_url"]) as late:
            assert (await late.read("end"))["reason"] == end["reason"] == "expired"


async def test_a_server_that_stood_still_charges_no_one(tmp_path):
    async with server_process(tmp_path / "arena.db") as (process, server):
        battle = await create_battle(server, p2={"agent": "random"}, clock={"choice_seconds": 1})
        async with seated(battle["p1_url"]) as red:
            request = await red.read("request")
            os.kill(process.pid, signal.SIGSTOP)
            await asyncio.sleep(2.3)
            os.kill(process.pid, signal.SIGCONT)
            await asyncio.sleep(0.2)
            await red.answer(request)
            await red.read("request")
    (record,) = read_records(str(tmp_path / "arena.db"))
    assert record.steps[1].choosers == ("agent", "agent")


@pytest.mark.parametrize("clock", [{}, {"choice_seconds": 0}, {"choice_seconds": 1e9}, {"seconds": 5}, 30])
async def test_a_bad_clock_is_refused(server, clock):
    response = await http("POST", f"{server}/api/battles", json={"clock": clock})
    assert (response.status_code, "clock" in response.json()["message"]) == (400, True)
