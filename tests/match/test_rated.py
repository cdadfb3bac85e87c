import pytest

from tests.serving import create_battle, http, leaderboard, register, running_server, seated, summary

KEY = {"Authorization": "Bearer key"}


async def red_wins(server, battle, red=None, names=("Red", "Blue")):
    """Says whether the battle was rated."""
    async with (
        seated(f"{battle['p1_url']}&name={names[0]}", **(red or {})) as first,
        seated(f"{battle['p2_url']}&name={names[1]}") as second,
    ):
        await second.read("request")
        await second.send(type="resign")
        await first.read("request")
        await first.read("end")
    return (await summary(server, battle))["rated"]


async def test_a_result_moves_both_ratings_once_and_a_claim_inherits_nothing(server):
    assert await red_wins(server, await create_battle(server))
    red = await register(server, "Red")
    board = await leaderboard(server)
    winner, loser = board["unverified"]["Red"], board["unverified"]["Blue"]
    assert (winner["games"], winner["wins"], loser["losses"]) == (1, 1, 1)
    assert winner["rating"] - 1500 == pytest.approx(1500 - loser["rating"]) and winner["rating"] > 1500
    assert all(row["games"] == 0 for row in board["verified"].values())
    assert await red_wins(server, await create_battle(server), red)
    board = await leaderboard(server)
    assert (board["verified"]["Red"]["games"], board["unverified"]["Red"]) == (1, winner)


@pytest.mark.parametrize("names", [("Red", ""), ("Red", "anonymous"), ("Red", "RED")])
async def test_placeholders_and_games_against_oneself_earn_nothing(server, names):
    assert not await red_wins(server, await create_battle(server), names=names)
    assert await leaderboard(server) == {"verified": {}, "unverified": {}}


@pytest.mark.parametrize(
    "order", [{"p1": {"team": "rain"}}, {"p2": {"team": "sun"}}, {"seed": 7}, {"clock": {"choice_seconds": 30}}]
)
async def test_an_arranged_battle_moves_no_verified_rating(tmp_path, order):
    async with running_server(tmp_path / "arena.db", operator_key="key") as server:
        battles = [(await http("POST", f"{server}/api/battles", json=order, headers=KEY)).json() for _ in range(2)]
        assert await red_wins(server, battles[0])
        assert not await red_wins(server, battles[1], await register(server, "Red"))


async def test_a_team_brought_by_invitation_moves_no_verified_rating(server):
    battle, red = await create_battle(server), await register(server, "Red")
    async with seated(battle["p1_url"], **red) as first, seated(battle["p2_url"] + "&name=Blue&team=own") as second:
        await second.send(type="team", team="rain")
        await second.read("request")
        await second.send(type="resign")
        await first.read("request")
        await first.read("end")
    assert not (await summary(server, battle))["rated"]


async def test_a_creator_who_has_looked_at_the_dealt_teams_moves_no_verified_rating(server):
    battle = await create_battle(server)
    async with seated(battle["p1_url"]) as peek, seated(battle["p2_url"]):
        await peek.read("request")
    assert not await red_wins(server, battle, await register(server, "Red"))


@pytest.mark.parametrize(("key", "headers"), [(None, {}), (None, KEY), ("key", {}), ("other", KEY)])
async def test_only_the_operator_sets_a_seed(tmp_path, key, headers):
    async with running_server(tmp_path / "arena.db", operator_key=key) as server:
        response = await http("POST", f"{server}/api/battles", json={"seed": 7}, headers=headers)
    assert (response.status_code, response.json()["code"]) == (403, "forbidden")


async def test_the_operators_seed_repeats_the_teams_the_dice_and_the_bots(tmp_path):
    stories = []
    async with running_server(tmp_path / "arena.db", operator_key="key") as server:
        for seed in (7, 7, 8):
            order = {"seed": seed, "p2": {"agent": "random"}}
            async with seated(
                (await http("POST", f"{server}/api/battles", json=order, headers=KEY)).json()["p1_url"]
            ) as red:
                await red.play_out()
            stories.append(red.events())
    assert stories[0] == stories[1] != stories[2]


async def test_a_players_history_and_head_to_head_follow_its_rated_games(server):
    for names in (("Red", "Blue"), ("Blue", "RED"), ("Red", "Blue"), ("Red", "Green"), ("Red", "guest")):
        await red_wins(server, await create_battle(server), names=names)
    red = (await http("GET", f"{server}/api/players?name=red")).json()
    assert (red["history"][:2], len(red["history"])) == ([1500, 1516], 5)
    assert red["history"][-1] == pytest.approx(red["standing"]["rating"], abs=0.1)
    assert [(it["name"], it["wins"], it["losses"]) for it in red["opponents"]] == [("Blue", 2, 1), ("Green", 1, 0)]
    assert (await http("GET", f"{server}/api/players?name=red&verified=true")).json()["standing"] is None
