import asyncio
import json
import os
from contextlib import asynccontextmanager, suppress

import pytest
from msgspec.structs import replace

from arena.lab.bench import runner
from arena.lab.bench.config_file import parse_config
from arena.lab.bench.plan import seeds_of
from arena.lab.bench.results import read_run
from arena.lab.bench.served.desk import next_seat
from arena.lab.bench.verify import verify_run
from arena.lab.runs.folder import RunError, RunFolder
from tests.agents.mcp.assistant import assistant_at
from tests.serving import arena, http, running_server, seated


def config(first, second="random", games=2, more=""):
    entrants = f'[[entrants]]\nid = "one"\nagent = "{first}"\n[[entrants]]\nid = "two"\nagent = "{second}"'
    return parse_config(f'teams = ["rain"]\ngames_per_team = {games}\n{more}\n{entrants}')


@pytest.fixture
async def server(tmp_path):
    async with running_server(tmp_path / "arena.db", operator_key="key", absent_seconds=0.3) as url:
        yield url


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


async def run(config, out, server, key="key"):
    if server:
        os.environ["ARENA_OPERATOR_KEY"] = key  # The runner takes it out again.
    await runner.run(config, RunFolder(out), runner.Options(1, 2, server))
    return read_run(out)


@asynccontextmanager
async def running(config, out, server):
    task = asyncio.create_task(run(config, out, server))
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def seat(out):
    return await asyncio.to_thread(next_seat, out, "one")


async def resign(out):
    async with seated(await seat(out)) as client:
        await client.read("request")
        await client.send(type="resign")
        await client.read("end")


async def replay_status(server, game):
    return (await http("GET", f"{server}/api/battles/{game.battle}/replay")).status_code


async def test_games_on_a_server_are_those_of_local_play(server, tmp_path, out):
    def timeless(game):
        return replace(game, began=0, ended=0, battle="", sides=[replace(it, seconds=0) for it in game.sides], stamp=0)

    local, served = await asyncio.gather(
        run(config("heuristic"), tmp_path / "here", None), run(config("heuristic"), out, server)
    )
    assert [timeless(it) for it in served.games()] == [timeless(it) for it in local.games()]
    assert [await replay_status(server, it) for it in served.games()] == [200, 200]


async def test_an_assistant_learns_no_seed_until_its_pair_has_ended_across_restarts(tmp_path, out):
    async with (
        running_server(tmp_path / "arena.db", operator_key="key") as server,
        running(config("outside"), out, server),
    ):
        async with assistant_at() as assistant:
            reply = await assistant.call("join_battle", url=await seat(out), name="Somebody")
            while "The battle is over" not in reply:
                reply = await (assistant.answer(reply) if "Legal choices" in reply else assistant.call("wait_for_turn"))
        await seat(out)
    stopped = read_run(out)
    (first,) = stopped.games()
    seed = seeds_of(stopped.config, first.at, stopped.salt()).dice
    assert seed != seeds_of(stopped.config, first.at).dice and not stopped.manifest.salt
    assert not any(str(seed).encode() in path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert [fault.cause for it in stopped.attempts() for fault in it.faults] == ["interrupted"]

    async with running_server(tmp_path / "arena.db", operator_key="key") as server:
        async with running(config("outside"), out, server) as task:
            status, url, _ = await arena("bench", "seat", out, "one")
            assert status == 0 and await replay_status(server, first) == 409
            async with seated(url.strip()) as client:
                await client.play_out()
            ended = await task
        assert [(it.seed, await replay_status(server, it)) for it in ended.games()] == [(seed, 200)] * 2
        assert ended.manifest.salt and verify_run(ended, 1).complete and await seat(out) is None
        with pytest.raises(RunError, match="has been published"):
            await run(config("outside", games=4), out, server)
        assert read_run(out).manifest.salt == ended.manifest.salt
        (out / ".salt").write_text("another")
        with pytest.raises(RunError, match="is another run's"):
            await run(config("outside"), out, server)


async def test_resigning_hanging_up_and_stalling_lose_and_not_turning_up_is_recorded(server, out):
    async with running(config("outside", games=4, more="choice_seconds = 0.5"), out, server) as task:
        await resign(out)
        async with seated(await seat(out)) as client:
            await client.read("request")
        async with seated(await seat(out)) as client:
            while (await client.read("request", "end"))["type"] != "end":
                pass
        ended = await task
    games = sorted(ended.games(), key=lambda it: it.began)
    assert [it.reason for it in games] == ["resigned", "absent", "timeout"]
    assert [it.score(it.at.entrants.index("one")) for it in games] == [0, 0, 0]
    assert games[2].sides[games[2].at.entrants.index("one")].by_clock == 2  # The third time forfeits.
    assert [it.withheld for it in games] == [False, False, True]
    assert [(fault.cause, fault.entrant) for it in ended.attempts() for fault in it.faults] == [("timeout", "one")]
    audit = verify_run(ended, 1)
    assert (audit.ok, audit.verified, len(audit.missing)) == (True, 3, 1)


async def test_a_lost_game_whose_file_was_not_written_is_taken_from_the_server(server, out):
    async with running(config("outside"), out, server):
        await resign(out)
        await seat(out)
    (path,) = RunFolder(out).result_paths()
    lost = json.loads(path.read_bytes())
    path.unlink()
    async with running(config("outside"), out, server) as task:
        await resign(out)
        await task
    found = json.loads(path.read_bytes())
    assert (found["battle"], found["winner"]) == (lost["battle"], lost["winner"])


async def test_a_hung_bot_is_ended_and_wins_its_opponent_nothing(server, tmp_path, out):
    pid, bot = tmp_path / "pid", tmp_path / "hung_bot.py"
    bot.write_text(
        "import os\nfrom arena_protocol import Agent\n"
        f"class Hung(Agent):\n def choose(self, request):\n"
        f"  open({str(pid)!r}, 'w').write(str(os.getpid()))\n  while True: pass\n"
    )
    ended = await run(config(f"{bot}:Hung", games=1, more="choice_seconds = 0.2"), out, server)
    assert not list(ended.games())
    assert [(fault.cause, fault.entrant) for it in ended.attempts() for fault in it.faults] == [("timeout", "one")]
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


@pytest.mark.parametrize(("key", "words"), [("", "ARENA_OPERATOR_KEY"), ("wrong", "Only the operator")])
async def test_it_needs_the_operators_key(server, out, key, words):
    with pytest.raises(RunError, match=words):
        await run(config("outside", "outside"), out, server, key)
