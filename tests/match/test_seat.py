"""Invitations, names and brought teams, as clients meet them."""

import json
from urllib.parse import quote

import pytest
from msgspec.structs import replace

from arena.engine import Team
from arena.engine.teams import library, write_team
from tests.serving import connected, create_battle, http, refusal_at, running_server, seated, summary

BOT = {"agent": "random"}
NICKNAME = "Trumpcard"


@pytest.fixture
def secret_team():
    lead, *bench = library("kanto")["rain"].sets
    return write_team(Team((replace(lead, nickname=NICKNAME), *bench)))


def shows_secret(client):
    return NICKNAME in json.dumps(client.frames)


async def test_the_invitation_stops_at_the_first_choice_and_the_resume_url_goes_on(server):
    battle = await create_battle(server)
    async with seated(battle["p1_url"]) as red, seated(battle["p2_url"]):
        request = await red.read("request")
        await red.answer(request)
        await red.answer(request)
        await red.read("error")  # So the first has been taken, though the turn is not settled.
        assert await refusal_at(battle["p1_url"]) == "invitation_used"
        async with seated(red.joined["resume_url"]) as back:
            assert back.joined["resume_url"] == red.joined["resume_url"] != battle["p1_url"]
            assert await red.refusal() == "replaced"


async def test_an_illegal_choice_is_not_a_first_choice(server):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        await red.send(type="choice", id=(await red.read("request"))["id"], choice="move nothing")
        await red.read("error")
    async with seated(battle["p1_url"] + "&name=Green") as green:
        assert green.joined["names"]["p1"] == "Green"


async def test_a_displaced_occupant_is_told_and_keeps_neither_the_way_back_nor_the_result(server):
    battle = await create_battle(server, p1={"name": "Guess"}, p2=BOT)
    async with seated(battle["p1_url"] + "&name=Red") as red:
        await red.read("request")
        async with seated(battle["p1_url"]) as creator:
            assert await red.refusal() == "replaced"
            assert await refusal_at(red.joined["resume_url"]) == "bad_token"
            assert (await creator.play_out())["names"]["p1"] == "Guess"
    assert (await summary(server, battle))["names"]["p1"] == "Guess"


async def test_a_refused_join_changes_nothing(server):
    battle, other = await create_battle(server, p2=BOT), await create_battle(server)
    url = battle["p1_url"]
    async with seated(url + "&name=Red") as red:
        for bad, code in [
            (url[:-1], "bad_token"),
            (url + quote("é\x00"), "bad_token"),
            (url.partition("&")[0], "bad_token"),
            (url.replace("slot=p1", "slot=p2"), "bad_token"),
            (other["p1_url"].replace(other["id"], battle["id"]), "bad_token"),
            (url.replace("slot=p1", "slot=p3"), "bad_request"),
            (url + "&team=rain", "bad_request"),
            (url + "&team=own", "team_fixed"),
        ]:
            assert await refusal_at(bad + "&name=Thief") == code
        assert (await summary(server, battle))["names"] == {"p1": "Red", "p2": "random"}
        assert (await red.play_out())["names"]["p1"] == "Red"


async def test_a_declared_name_is_cleaned_and_replaces_the_guess_everywhere(server):
    battle = await create_battle(server, p1={"name": "Guess"}, p2={"name": " Kept\u200b\n"})
    names = {"p1": "サトシ 1", "p2": "Kept"}
    async with connected(battle["watch_url"]) as fan, seated(battle["p2_url"] + "&name=%E2%80%8B") as blue:
        assert (await fan.read("watching"))["names"] == {"p1": "Guess", "p2": "Kept"}
        async with seated(battle["p1_url"] + "&name=" + quote("\u202eサトシ\x07\n1")) as red:
            frames = [await fan.read("names"), await fan.read("update"), red.joined, await blue.read("request")]
    assert [frame["names"] for frame in [*frames, await summary(server, battle)]] == [names] * 5


@pytest.mark.parametrize("way_back", ["invitation", "resume_url"])
async def test_coming_back_without_a_name_keeps_the_one_declared(server, way_back):
    battle = await create_battle(server, p1={"name": "Guess"})
    async with seated(battle["p1_url"] + "&name=Red") as red:
        pass
    async with seated(red.joined.get(way_back, battle["p1_url"])) as back:
        assert back.joined["names"] == {"p1": "Red", "p2": "Player 2"}


async def test_the_name_is_fixed_at_the_first_choice(server):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"] + "&name=Typo") as first:
        resume_url = first.joined["resume_url"]
    async with seated(resume_url + "&name=Red") as red:
        await red.answer(await red.read("request"))
        await red.read("request")
    for _ in ("during the battle", "after it"):
        async with seated(resume_url + "&name=Scapegoat") as back:
            assert (await back.play_out())["names"]["p1"] == "Red"
    assert (await summary(server, battle))["names"]["p1"] == "Red"


async def test_the_battle_waits_for_a_brought_team_and_a_bad_one_can_be_mended(server, secret_team):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"] + "&team=own") as red:
        assert red.joined["needs_team"]
        await red.send(type="team", team=secret_team.replace("Ability: ", "Ability: Zz", 1))
        error = await red.read("error")
        assert (error["code"], error["fatal"], "Zz" in error["message"]) == ("bad_team", False, True)
        assert (await summary(server, battle))["state"] == "waiting"
        await red.send(type="team", team=secret_team)
        assert (await red.read("request"))["view"]["p1"]["team"][0]["nickname"] == NICKNAME
        await red.send(type="team", team="sun")
        assert (await red.read("error"))["code"] == "team_fixed"
    async with seated(red.joined["resume_url"] + "&team=own") as back:
        assert not back.joined["needs_team"] and shows_secret(back)


async def test_a_team_that_the_creator_chose_cannot_be_replaced(server):
    battle = await create_battle(server, p1={"team": "rain"})
    assert await refusal_at(battle["p1_url"] + "&team=own") == "team_fixed"


async def test_before_the_start_a_brought_team_leaves_with_its_owner(server, secret_team):
    battle = await create_battle(server)
    async with seated(battle["p1_url"] + "&team=own") as red:
        for _ in range(2):
            await red.send(type="team", team=secret_team)
        assert (await red.read("error"))["code"] == "team_fixed"  # So the first has been taken.
        async with seated(battle["p1_url"]) as creator, seated(battle["p2_url"]):
            await creator.read("request")
    assert not shows_secret(creator)


async def test_after_the_start_no_invitation_or_endpoint_shows_a_brought_team(tmp_path, secret_team):
    async with running_server(tmp_path / "arena.db") as server:
        battle = await create_battle(server)
        async with seated(battle["p1_url"] + "&team=own") as red, seated(battle["p2_url"]) as creator:
            await red.send(type="team", team=secret_team)
            await red.read("request")
            await creator.read("request")
            assert await refusal_at(battle["p1_url"]) == "invitation_used"
        assert await refusal_at(battle["p1_url"]) == "invitation_used"
        async with connected(battle["watch_url"]) as fan:
            assert len((await fan.read("watching"))["view"]["p1"]["team"]) == 1
        assert [shows_secret(client) for client in (red, creator, fan)] == [True, False, False]

    async with running_server(tmp_path / "arena.db") as restarted:
        path = battle["p1_url"][battle["p1_url"].index("/api/") :]
        assert await refusal_at(restarted.replace("http", "ws") + path) == "invitation_used"
        async with seated(creator.joined["resume_url"].replace(server[4:], restarted[4:])) as again:
            await again.read("request")
            await again.send(type="resign")
            await again.read("end")
        assert (await http("GET", f"{restarted}/api/battles/{battle['id']}/replay")).json()["code"] == "no_replay"


async def test_one_who_looked_in_and_left_does_not_start_the_battle(server):
    battle = await create_battle(server)
    async with seated(battle["p2_url"]) as peek:
        assert peek.joined["view"] is None
    async with seated(battle["p1_url"]), seated(battle["p2_url"] + "&team=own") as blue:
        assert blue.joined["needs_team"]
