import asyncio
import json
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from arena.engine.teams import library, write_team
from arena_agents import play_ladder
from arena_agents.bots.random import RandomAgent
from tests.serving import PATIENCE, create_battle, finish, http, running_server, summary

BOTS = """
from arena_agents import Agent, BudgetError, Decision

class Mine(Agent):
    def choose(self, request):
        return self.rng.choice(request.legal)

class Broken(Agent):
    def choose(self, request):
        return next(choice for choice in request.legal if choice == "move nothing")

class Stuck(Agent):
    def choose(self, request):
        import threading
        print("thinking", flush=True)
        threading.Event().wait()

class Spender(Agent):
    def choose(self, request):
        if self.decisions:
            raise BudgetError("It has spent $5.")
        self.decisions = [Decision(request.id, request.turn, request.legal[0], "model", 0.1)]
        return request.legal[0]

class Extra(Mine):
    def __init__(self):
        from arena.roster import UnknownAgentError
        raise UnknownAgentError("It needs battle-arena[llm].")
"""


@pytest.fixture
async def arena_agent(tmp_path):
    """Runs the command for seat p1 of a new battle: its exit status, all that it printed, and the battle."""
    (tmp_path / "mine.py").write_text(BOTS)
    async with running_server(tmp_path / "arena.db") as base_url:

        async def run(*arguments):
            battle = await create_battle(base_url, p2={"agent": "random"})
            command = Path(sys.executable).with_name("arena-agent")
            process = await asyncio.create_subprocess_exec(
                command, battle["p1_url"], *arguments, cwd=tmp_path, stdout=PIPE, stderr=PIPE
            )
            status, out, err = await finish(process)
            assert battle["p1_url"].rpartition("token=")[2] not in out + err
            return status, out + err, await summary(base_url, battle)

        yield run


async def test_a_bot_in_the_current_directory_plays_with_a_team_file(arena_agent, tmp_path):
    paste = write_team(next(iter(library("kanto").values())))
    (tmp_path / "team.txt").write_text(paste, encoding="utf-8-sig", newline="\r\n")
    status, output, battle = await arena_agent("--agent", "mine:Mine", "--team", "team.txt", "--codec", "msgpack")
    assert (status, battle["names"]["p1"], battle["state"]) == (0, "Mine", "ended")
    assert f"({battle['winner']}) won on turn {battle['turn']}." in output


async def test_a_bot_that_raises_shows_where(arena_agent):
    status, output, _ = await arena_agent("--agent", "mine:Broken")
    assert status == 1
    assert 'mine.py", line 10, in choose' in output


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--agent", "heurstic"), "The agents are: cmd, "),
        (("--team", "missing.txt"), "Cannot read"),
        (("--team", "nonesuch"), "No library team is called"),
    ],
)
async def test_a_mistake_gets_its_reason_and_no_traceback(arena_agent, arguments, reason):
    status, output, _ = await arena_agent("--agent", "random", *arguments)
    assert status == 1
    assert reason in output
    assert "Traceback" not in output


async def ladder_agent(base_url, *arguments, cwd=None, **environment):
    command = (Path(sys.executable).with_name("arena-agent"), base_url, "--ladder", *map(str, arguments))
    return await asyncio.create_subprocess_exec(
        *command, cwd=cwd, env={**os.environ, **environment}, stdout=PIPE, stderr=PIPE
    )


async def test_two_agents_meet_on_the_ladder_with_secrets_that_are_never_printed(tmp_path):
    async with running_server(tmp_path / "arena.db") as base_url:
        red, blue = [
            (await http("POST", f"{base_url}/api/handles", json={"name": name})).json()["secret"]
            for name in ("Red", "Blue")
        ]
        (tmp_path / "blue.txt").write_text(f"{blue}\n", encoding="utf-8-sig", newline="\r\n")
        options = ("--agent", "random", "--games", 3, "--concurrency", 2)
        first = await ladder_agent(base_url, *options, ARENA_SECRET=red)
        second = await ladder_agent(base_url, *options, "--secret-file", tmp_path / "blue.txt", ARENA_SECRET=red)
        results = await asyncio.gather(finish(first), finish(second))
    for (status, out, err), foe in zip(results, ("Blue", "Red"), strict=True):
        *lines, tally = out.splitlines()
        assert (status, sorted(line[:7] for line in lines)) == (0, ["Game 1:", "Game 2:", "Game 3:"])
        assert all(line.endswith(f"against  verified    {foe}") for line in lines)
        assert tally.startswith(f"3 games: {out.count(': won')} won, {out.count(': lost')} lost")
        assert red not in out + err and blue not in out + err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("--agent", "mine:Extra"), "It needs battle-arena[llm]."),
        (("--decisions", "nowhere/log.jsonl"), "Cannot write to"),
        (("--format", "johto"), "unknown_format"),
        (("--agent", "heurstic"), "The agents are"),
        (("--secret-file", "arena_typed_by_mistake"), "Cannot read the secret file"),
    ],
)
async def test_a_mistake_on_the_ladder_gets_one_line(tmp_path, arguments, reason):
    (tmp_path / "mine.py").write_text(BOTS)
    async with running_server(tmp_path / "arena.db") as base_url:
        process = await ladder_agent(base_url, "--games", 9, "--concurrency", 3, *arguments, cwd=tmp_path)
        status, out, err = await finish(process)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert reason in err and "by_mistake" not in err


async def test_ctrl_c_resigns_the_game_of_a_bot_that_never_answers_and_prints_the_tally(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    async with running_server(tmp_path / "arena.db") as base_url:
        ends = []
        foe = asyncio.create_task(play_ladder(base_url, RandomAgent, on_game=lambda game: ends.append(game.end)))
        process = await ladder_agent(base_url, "--agent", "mine:Stuck", "--games", 5, "--concurrency", 2, cwd=tmp_path)
        await asyncio.wait_for(process.stdout.readuntil(b"thinking\n"), PATIENCE)
        process.send_signal(signal.SIGINT)
        status, out, err = await finish(process)
        assert await asyncio.wait_for(foe, PATIENCE) == {"won": 1}
    assert (status, out, ends[0].reason) == (130, "0 games: 0 won, 0 lost, 0 drawn.\n", "resigned")
    assert err.count("\n") == 1


async def test_decisions_are_appended_even_when_the_budget_ends_play_with_one_line(arena_agent, tmp_path):
    (tmp_path / "log.jsonl").write_text("earlier\n")
    status, output, battle = await arena_agent("--agent", "mine:Spender", "--decisions", "log.jsonl")
    assert status == 1
    assert re.fullmatch(r"Joined .*\nSpender ran out of budget on turn \d\. It has spent \$5\.\n", output)
    earlier, line = (tmp_path / "log.jsonl").read_text().splitlines()
    account = json.loads(line)
    assert (earlier, account["version"], account["battle"]) == ("earlier", 1, battle["id"])
    assert (account["profile"], account["decisions"][0]["request"]) == ({"harness": "Spender"}, 1)
