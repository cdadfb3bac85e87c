from urllib.parse import quote

import pytest

from tests.serving import bearing, connected, create_battle, http, refusal_at, register, running_server, seated, summary

LOOK_ALIKES = ["Red", "RED", " r e d ", "R\u0435d", "\uff32ed", "Re\u200bd"]


async def claim(server, name):
    return await http("POST", f"{server}/api/handles", json={"name": name})


async def test_a_handle_and_its_look_alikes_are_used_only_with_its_secret(server):
    red = await register(server, "Red")
    battle = await create_battle(server)
    for name in LOOK_ALIKES:
        assert (await claim(server, name)).status_code == 409
        assert await refusal_at(f"{battle['p1_url']}&name={quote(name)}") == "name_taken"
        guessed = await http("POST", f"{server}/api/battles", json={"p1": {"agent": "random", "name": name}})
        assert guessed.json()["code"] == "name_taken"
    async with seated(battle["p1_url"] + "&name=RED", **red) as owner, seated(battle["p2_url"] + "&name=Blue"):
        request = await owner.read("request")
    assert (request["names"], request["verified"]) == ({"p1": "Red", "p2": "Blue"}, {"p1": True, "p2": False})
    assert (await summary(server, battle))["verified"] == request["verified"]


async def test_the_secret_may_come_in_a_frame_but_never_in_a_url(server):
    secret = (await claim(server, "Red")).json()["secret"]
    url = (await create_battle(server))["p1_url"]
    for parameter in ("secret", "auth"):
        assert await refusal_at(f"{url}&name=Red&{parameter}={secret}") == "bad_request"
    async with connected(url + "&auth=frame") as browser:
        await browser.send(type="identify", secret=secret)
        joined = await browser.read("joined")
    assert (joined["names"]["p1"], joined["verified"]["p1"]) == ("Red", True)
    assert secret not in str(joined)


async def test_a_secret_that_is_promised_and_never_sent_is_not_waited_for(tmp_path):
    async with running_server(tmp_path / "arena.db", transfer_seconds=0.3) as server:
        assert await refusal_at((await create_battle(server))["p1_url"] + "&auth=frame") == "bad_secret"


async def test_a_wrong_secret_or_another_handles_is_refused(server):
    blue = await register(server, "Blue")
    url = (await create_battle(server))["p1_url"]
    assert await refusal_at(url + "&name=Red", **blue) == "bad_secret"
    assert await refusal_at(url + "&name=Red", **bearing("nonsense")) == "bad_secret"
    assert await refusal_at(url + "x&name=Blue") == "bad_token"


async def test_rotating_voids_the_old_secret_but_not_a_seat_and_only_hashes_are_stored(tmp_path):
    async with running_server(tmp_path / "arena.db") as server:
        old = (await claim(server, "Red")).json()["secret"]
        async with seated((await create_battle(server))["p1_url"], **bearing(old)) as red:
            pass
        rotate = ("POST", f"{server}/api/handles/rotate")
        new = (await http(*rotate, headers={"Authorization": f"Bearer {old}"})).json()["secret"]
        assert (await http(*rotate, headers={"Authorization": f"Bearer {old}"})).status_code == 401
        assert (await http(*rotate)).status_code == 401
        url = (await create_battle(server))["p1_url"]
        assert await refusal_at(url, **bearing(old)) == "bad_secret"
        for way_in, options in ((url, bearing(new)), (red.joined["resume_url"] + "&name=Red", bearing(old))):
            async with seated(way_in, **options) as client:
                assert client.joined["verified"]["p1"]
    stored = (tmp_path / "arena.db").read_bytes()
    assert old.encode() not in stored and new.encode() not in stored


async def test_the_invitation_does_not_pass_on_a_handle(server):
    battle = await create_battle(server, p2={"agent": "random"})
    async with seated(battle["p1_url"], **await register(server, "Red")):
        pass
    async with seated(battle["p1_url"]) as creator:
        assert (creator.joined["names"]["p1"], creator.joined["verified"]["p1"]) == ("Player 1", False)


@pytest.mark.parametrize(
    ("name", "code"), [("", "bad_name"), ("\u200b", "bad_name"), ("Player 1", "bad_name"), ("Heuristic", "name_taken")]
)
async def test_what_cannot_be_a_handle(server, name, code):
    assert (await claim(server, name)).json()["code"] == code


async def test_registrations_are_limited(tmp_path):
    async with running_server(tmp_path / "arena.db", registrations_per_hour=2) as server:
        statuses = [(await claim(server, f"Trainer {letter}")).status_code for letter in "ABCDE"]
    assert (statuses[:2], statuses[-1]) == ([201, 201], 429)
