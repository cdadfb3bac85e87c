"""The main job over real sockets and processes: play, watch, stop, verify and replay."""

import asyncio

from msgspec.structs import replace

from arena.roster import load_agent
from arena_agents import play
from arena_protocol import Agent
from tests.serving import PATIENCE, arena, connected, create_battle, finish, server_process
from tests.store.changes import edit_steps

NAMES = {"p1": "Misty", "p2": "タケシ"}


class Pausing(Agent):
    """Stops on turn 3 until the spectator has arrived."""

    def __init__(self):
        super().__init__()
        self.paused, self.go_on = asyncio.Event(), asyncio.Event()

    async def choose(self, request):
        if request.turn >= 3:
            self.paused.set()
            await self.go_on.wait()
        return self.rng.choice(request.legal)


async def watch_late(url, agent):
    await agent.paused.wait()
    async with connected(url) as fan:
        await fan.read("watching")
        agent.go_on.set()
        await fan.play_out()
    return fan


async def test_two_named_agents_play_a_watched_battle_that_verifies_and_replays(tmp_path):
    db, file, brock = tmp_path / "arena.db", tmp_path / "battle.replay", Pausing()
    async with server_process(db) as (process, server):
        battle = await create_battle(server, p1={"name": "A guess", "team": "rain"})
        async with asyncio.timeout(PATIENCE):
            first, second, fan = await asyncio.gather(
                play(battle["p1_url"], load_agent("heuristic"), name=NAMES["p1"], codec="json"),
                play(battle["p2_url"], brock, name=NAMES["p2"], team="sun", codec="msgpack"),
                watch_late(battle["watch_url"], brock),
            )
        process.terminate()
        assert (await finish(process))[0] == 0

    story, end = fan.frames[0], fan.frames[-1]
    assert first.winner == second.winner == end["winner"] in NAMES
    assert story["view"]["turn"] == 3
    assert [frame["names"] for frame in fan.frames] == [NAMES] * len(fan.frames)
    assert [event["turn"] for event in fan.events() if event["type"] == "turn"] == list(range(1, end["turn"] + 1))

    assert await arena("verify", "--db", db) == (0, "1 of 1 battle verified.\n", "")
    status, shown, _ = await arena("replay", battle["id"], "--db", db)
    assert status == 0 and "A guess" not in shown and f"Turn {end['turn']}" in shown
    assert NAMES[end["winner"]] in shown.splitlines()[-1]
    assert (await arena("export", battle["id"], "--db", db, "--out", file))[0] == 0
    assert await arena("replay", file) == (0, shown, "")

    edit_steps(db, battle["id"], lambda steps: [*steps[:2], replace(steps[2], position=steps[1].position), *steps[3:]])
    status, report, _ = await arena("verify", "--db", db)
    assert status == 1 and f"battle {battle['id']}: FAILED: step 2" in report
    assert (await arena("verify", file))[0] == 0
