import asyncio
from functools import partial

import pytest

from arena_agents import RESIGN, Agent, AgentError, Patience, PlayError, RefusedError, play_ladder
from arena_protocol.frames import End, Error, Joined, Queued
from tests.remote.wires import BRISK, END, NAMES, restarted_server, saying, stand_in
from tests.serving import PATIENCE, http, running_server, server  # noqa: F401


class Steady(Agent):
    async def choose(self, request):
        return request.legal[0]


class Quitter(Agent):
    async def choose(self, request):
        return request.legal[0] if request.turn < 2 else RESIGN


class Broken(Agent):
    async def choose(self, request):
        return 1 / 0


def together(*runs):
    return asyncio.wait_for(asyncio.gather(*runs), PATIENCE)


async def test_exactly_n_games_are_played_each_by_an_agent_with_a_seed_of_its_own(server):  # noqa: F811
    seeds = {"Red": [], "Blue": []}

    def maker(name, kind):
        return lambda seed: seeds[name].append(seed) or kind(seed)

    tallies = await together(
        play_ladder(server, maker("Red", Steady), 7, 3, name="Red", seed=1, team="rain"),
        play_ladder(server, maker("Blue", Quitter), 7, 20, name="Blue", seed=1, codec="msgpack"),
    )
    assert tallies == [{"won": 7}, {"lost": 7}]
    assert seeds["Red"] == seeds["Blue"] and len(set(seeds["Red"])) == 7
    assert len((await http("GET", f"{server}/api/battles")).json()["battles"]) == 7


async def test_a_failed_game_is_resigned_and_the_others_go_on(server):  # noqa: F811
    kinds, games = [Steady, Broken, lambda seed: 1 / 0, Steady], []
    tallies = await together(
        play_ladder(server, lambda seed: kinds.pop(0)(seed), 4, 2, name="Red", on_game=games.append),
        play_ladder(server, Quitter, 3, 3),
    )
    assert tallies == [{"won": 2, "failed": 2}, {"lost": 2, "won": 1}]
    assert sorted(game.number for game in games if isinstance(game.error, AgentError)) == [2, 3]


async def test_a_bot_that_always_fails_is_stopped(server):  # noqa: F811
    foe = asyncio.create_task(play_ladder(server, Steady, 5))
    with pytest.raises(PlayError, match="5 failed games in a row"):
        await together(play_ladder(server, Broken, 100))
    assert await together(foe) == [{"won": 5}]


@pytest.mark.parametrize(
    ("options", "code"),
    [({"format": "johto"}, "unknown_format"), ({"secret": "wrong"}, "bad_secret"), ({"team": "none"}, "bad_team")],
)
async def test_a_refusal_ends_the_run(server, options, code):  # noqa: F811
    with pytest.raises(RefusedError) as refusal:
        await together(play_ladder(server, Steady, 1000, 4, **options))
    assert refusal.value.code == code


async def test_it_queues_again_after_a_restart(tmp_path):
    frames = asyncio.Queue()
    async with running_server(tmp_path / "arena.db") as base_url:
        enter = partial(play_ladder, base_url, games=1, patience=BRISK)
        waiting = asyncio.create_task(enter(Steady, on_frame=frames.put_nowait))
        await together(frames.get())
    async with restarted_server(tmp_path / "arena.db", base_url):
        assert await together(waiting, enter(Quitter)) == [{"won": 1}, {"lost": 1}]


QUEUED = Queued("kanto", "Red", False, 1500)
JOINED = Joined("b1", "kanto", "p1", NAMES, "unused")


async def test_a_pairing_that_never_began_is_not_a_game():
    never = End(None, "interrupted", 0, NAMES, None, [])
    async with stand_in(saying(QUEUED, JOINED, never), saying(QUEUED, JOINED, END)) as mock:
        assert await together(play_ladder(mock.url, Steady)) == [{"lost": 1}]


async def test_a_server_that_stays_away_ends_the_run_with_no_second_wait():
    async def seat_and_leave(connection):
        await saying(QUEUED, Joined("b1", "kanto", "p1", NAMES, mock.seat_url))(connection)

    async with stand_in(seat_and_leave, saying()) as mock:
        with pytest.raises(PlayError, match="Gave up"):
            await together(play_ladder(mock.url, Steady, 10, patience=Patience(0.1, 0.05)))
    assert sum("ladder" in request.path for request in mock.requests) == 1


async def test_after_a_refusal_games_under_way_are_played_out_and_no_one_waits():
    seated, refused, games = asyncio.Event(), asyncio.Event(), []

    async def play_slowly(connection):
        await saying(QUEUED, JOINED)(connection)
        await refused.wait()
        await saying(END)(connection)

    async def keep_waiting(connection):
        await saying(QUEUED)(connection)
        await connection.wait_closed()
        refused.set()

    async def refuse(connection):
        await seated.wait()
        await saying(Error("bad_secret", "Rotated.", fatal=True))(connection)

    async with stand_in(play_slowly, keep_waiting, refuse) as mock:
        options = {"on_game": games.append, "on_frame": lambda frame: frame == JOINED and seated.set()}
        with pytest.raises(RefusedError, match="Rotated"):
            await together(play_ladder(mock.url, Steady, 10, 3, **options))
    assert ([game.outcome for game in games], len(mock.requests)) == (["lost"], 3)
