import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.replay.files import decode_replay
from tests.serving import create_battle, http, leaderboard, refusal_at, running_server, seated, summary

OPERATOR = {"Authorization": "Bearer key"}


async def arranged(server, **terms):
    body = {"p1": {"name": "Red"}, "p2": {"agent": "random"}, "seed": 7, **terms}
    return (await http("POST", f"{server}/api/battles", json=body, headers=OPERATOR)).json()


async def statuses(server, battle):
    paths = ("api/battles/{id}/replay", "web/battles/{id}/show", "web/battles/{id}/page")
    return {(await http("GET", f"{server}/{path.format(**battle)}")).status_code for path in paths}


async def test_a_withheld_replay_is_shown_by_no_route_until_its_release_even_after_a_restart(tmp_path):
    db = tmp_path / "arena.db"
    async with running_server(db, operator_key="key") as server:
        battle = await arranged(server, withheld=True)
    async with running_server(db, operator_key="key") as server:
        async with seated(f"ws{server[4:]}/api{battle['p1_url'].partition('/api')[2]}") as client:
            await client.play_out()
        assert await statuses(server, battle) == {409}
        for form in ([], ["--html"]):
            result = CliRunner().invoke(app, ["export", battle["id"], "--db", str(db), "--out", str(tmp_path), *form])
            assert result.exit_code == 1 and "withheld" in result.output and not list(tmp_path.glob(f"{battle['id']}*"))
        own = await http("GET", f"{server}/api/battles/{battle['id']}/replay", headers=OPERATOR)
        assert decode_replay(own.content).reason == "rules"
        release = f"{server}/api/battles/{battle['id']}/release"
        assert (await http("POST", release)).status_code == 403
        assert await statuses(server, battle) == {409}
        assert (await http("POST", release, headers=OPERATOR)).status_code == 200
        assert await statuses(server, battle) == {200}


async def test_an_exhibition_keeps_its_names_and_is_unrated(tmp_path):
    async with running_server(tmp_path / "arena.db", operator_key="key") as server:
        battle = await arranged(server, exhibition=True)
        async with seated(battle["p1_url"] + "&name=Blue") as client:
            end = await client.play_out()
        assert end["names"]["p1"] == "Red"
        assert await refusal_at(battle["p1_url"]) == "invitation_used"
        assert await leaderboard(server) == {"verified": {}, "unverified": {}}


async def test_only_the_operator_stops_a_battle(tmp_path):
    async with running_server(tmp_path / "arena.db", operator_key="key") as server:
        battle = await create_battle(server, p2={"agent": "random"})
        stop = f"{server}/api/battles/{battle['id']}/stop"
        async with seated(battle["p1_url"]) as client:
            await client.read("request")
            assert (await http("POST", stop)).status_code == 403
            assert (await summary(server, battle))["state"] == "playing"
            await http("POST", stop, headers=OPERATOR)
            end = await client.read("end")
        assert (end["winner"], end["reason"]) == (None, "interrupted")


@pytest.mark.parametrize("term", ["exhibition", "withheld"])
async def test_the_operators_terms_need_its_key(server, term):
    assert (await http("POST", f"{server}/api/battles", json={term: True})).status_code == 403
