import asyncio
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from arena.engine.teams import library, write_team
from tests.serving import create_battle, finish, running_server, summary

BOTS = """
from arena_agents import Agent

class Mine(Agent):
    def choose(self, request):
        return self.rng.choice(request.legal)

class Broken(Agent):
    def choose(self, request):
        return next(choice for choice in request.legal if choice == "move nothing")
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
        (("--agent", "heurstic"), "The agents are: heuristic, random"),
        (("--team", "missing.txt"), "Cannot read"),
        (("--team", "nonesuch"), "No library team is called"),
    ],
)
async def test_a_mistake_gets_its_reason_and_no_traceback(arena_agent, arguments, reason):
    status, output, _ = await arena_agent("--agent", "random", *arguments)
    assert status == 1
    assert reason in output
    assert "Traceback" not in output
