import pytest

from tests.serving import http, leaderboard, summary
from tests.showdown.client import assertion, guest, logged_in


async def claim(server, name):
    return (await http("POST", f"{server}/api/handles", json={"name": name})).json()["secret"]


async def why_not(client, login):
    await client.say(f"/trn {login}")
    return await client.until("|nametaken|", "|updateuser|")


async def test_an_owned_handle_needs_its_secret_on_this_very_connection(server):
    secret = await claim(server, "Bill")
    async with guest(server) as owner, guest(server) as other:
        owners = await assertion(server, owner, "Bill", secret)
        assert secret not in owners
        for attempt in ("Bill,0,", "B1ll,0,", f"Bill,0,{owners}", f"Bill,0,{secret}"):
            assert "is a claimed handle" in await why_not(other, attempt)
        wrong = await assertion(server, other, "Bill", "hunter2")
        assert "no handle's secret" in await why_not(other, f"Bill,0,{wrong}")
        assert "choose a username" in await other.popup("/search gen9randombattle")
        assert await why_not(owner, f"Bill,0,{owners}") == "|updateuser| Bill|1|1|{}"


async def test_a_handle_plays_verified_until_its_secret_is_rotated(server):
    secret = await claim(server, "Bill")
    async with logged_in(server, "Bill", secret) as bill:
        await bill.say("/challenge random, gen9randombattle")
        await bill.request()
        await bill.act("/forfeit")
        assert (await bill.until("|win|")).endswith("|-message|Bill forfeited.\n|win|random")
        assert (await summary(server, bill.battle))["verified"] == {"p1": True, "p2": False}
        board = (await http("GET", f"{server}/api/leaderboard?format=gen9randombattle")).json()
        assert [(row["name"], row["losses"]) for row in board["verified"]] == [("Bill", 1)]
        assert await leaderboard(server) == {"verified": {}, "unverified": {}}

        await http("POST", f"{server}/api/handles/rotate", headers={"Authorization": f"Bearer {secret}"})
        assert "no handle's secret" in await bill.popup("/search gen9randombattle")


async def test_a_name_in_use_is_refused_but_its_owner_takes_it_back(server):
    async with logged_in(server, "B.ill") as squatter, guest(server) as late:
        assert await why_not(late, "bill,0,") == '|nametaken|bill|Someone is already using the name "B.ill".'
        async with logged_in(server, "Bill", await claim(server, "Bill")):
            assert "owner has logged in" in await squatter.popup()


@pytest.mark.parametrize("name", ["", "???", "a|b", "x" * 65, "a\u202eb"])
async def test_a_name_that_cannot_be_shown_is_refused(server, name):
    async with guest(server) as client:
        assert (await why_not(client, f"{name},0,")).count("|nametaken|") == 1
