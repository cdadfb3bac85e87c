import asyncio

from tests.serving import connected, create_battle, running_server, seated, summary
from tests.showdown.client import PAIR, duel, logged_in

REJECTED = "Your team was rejected for the following reasons:||||- "


async def test_bad_formats_teams_and_names_get_showdowns_replies(server):
    async with logged_in(server, "Ann") as ann:
        assert await ann.popup("/search gen3ou") == "Error: Your format gen3ou is not ladderable."
        unknown = await ann.popup("/challenge Bob, nope")
        assert unknown == 'Your selected format is invalid:||||- Unrecognized format "nope"'
        assert await ann.popup("/challenge Zed, gen9randombattle") == "The user 'Zed' was not found."
        assert await ann.popup("/search gen9ou") == REJECTED + "This format requires you to use your own team."
        banned = await ann.popup("/utm Mewtwo||leftovers|pressure|tackle|Timid|,,,252,4,252|||||", "/search gen9ou")
        assert banned.startswith(REJECTED) and "Mewtwo is banned" in banned
        assert (await ann.popup("/accept Bob")).startswith("bob is not challenging you.")
        assert "not a seat's URL" in await ann.popup("/challenge ws://[, gen9ou")
        await ann.say("/dance")
        assert await ann.until("|pm|") == '|pm| Ann|~|/error The command "/dance" does not exist here.'
        await ann.socket.send(b"\x00")
        assert "not binary" in await ann.popup()


async def test_a_challenge_can_be_rejected_cancelled_or_left_behind(server):
    challenge = "/challenge Bob, gen9randombattle"
    async with logged_in(server, "Bob") as bob:
        async with logged_in(server, "Ann") as ann:
            await ann.say(challenge)
            assert await bob.until("|pm|") == "|pm| Ann| Bob|/challenge gen9randombattle|gen9randombattle|||"
            assert "already challenging" in await ann.popup(challenge)
            await bob.say("/reject Ann")
            await ann.until("Bob rejected the challenge.")
            await ann.say(challenge, "/cancelchallenge Bob")
            await bob.until("Ann cancelled the challenge.")
            assert "not challenging you" in await bob.popup("/accept Ann")
            await ann.say(challenge)
            await bob.until("/challenge gen9")
        await bob.until("Ann cancelled the challenge.")
        assert "not challenging you" in await bob.popup("/accept Ann")


async def test_a_random_battle_ignores_the_team_that_was_set(server):
    async with duel(server, "gen9randombattle") as (ann, _):
        assert len((await ann.request())["side"]["pokemon"]) == 6


async def test_the_ladder_pairs_it_with_a_native_agent(server):
    async with logged_in(server, "Ann") as ann:
        await ann.say("/search gen9randombattle", "/cancelsearch", "/search gen9randombattle")
        assert "already searching" in await ann.popup("/search gen9randombattle")
        async with connected(
            f"ws{server[4:]}/api/ladder?format=gen9randombattle&name=a|b vs. c".replace(" ", "+")
        ) as foe:
            await foe.read("queued")
            seat = (await foe.read("joined"))["seat"]
            last_line, end = await asyncio.gather(ann.play_out(), foe.play_out())
    assert last_line == ("|win|a¦b vs. c" if end["winner"] == seat else "|win|Ann")
    assert next(line for line in ann.lines() if line.startswith("|title")).count(" vs. ") == 1
    assert (await summary(server, ann.battle))["rated"]


async def test_it_takes_a_seat_by_its_url_under_its_own_name(server):
    """As a benchmark's outside entrant does, whose seat has the entrant's id for a name."""
    async with logged_in(server, "Ann") as ann:
        battle = await create_battle(server, p1={"name": "Ann"}, p2={"team": "rain"})
        assert "format is gen9kanto" in await ann.popup(f"/challenge {battle['p2_url']}, gen9ou")
        assert "not for this seat" in await ann.popup(f"/challenge {battle['p2_url']}0, gen9kanto")
        await ann.say(f"/challenge {battle['p2_url']}, gen9kanto")
        async with seated(battle["p1_url"]):
            assert (await ann.request())["side"]["id"] == "p2"
            assert {"|player|p1|Ann (p1)|1|", "|player|p2|Ann|1|"} <= set(ann.lines())
            assert "already have a seat" in await ann.popup(f"/challenge {battle['p1_url']}, gen9kanto")


async def test_a_search_does_not_wait_for_ever(tmp_path):
    async with running_server(tmp_path / "arena.db", waiting_seconds=0.05) as url, logged_in(url, "Ann") as ann:
        assert "No game in 0.05 s" in await ann.popup(f"/utm {PAIR}", "/search gen9ou")
        assert await ann.until("|updatesearch|") == '|updatesearch|{"searching":[],"games":null}'


async def test_rooms_and_messages_are_bounded(tmp_path):
    async with running_server(tmp_path / "arena.db", rooms=1) as url, logged_in(url, "Ann") as ann:
        await ann.say("/challenge random, gen9randombattle")
        await ann.request()
        assert "1 rooms, the most" in await ann.popup("/search gen9randombattle")
        await ann.act("/forfeit")
        await ann.until("|win|")
        await ann.say("/challenge random, gen9randombattle")
        await ann.until("|init|")
        assert "messages a second" in await ann.popup(*["/avatar " + "1" * 60_000] * 30)
