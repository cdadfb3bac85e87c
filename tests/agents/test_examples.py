import asyncio
import re
import shutil
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from arena.lab.pairs import Series, play_pairs
from arena.lab.statistics import Tally
from arena.roster import load_agent
from arena_agents import play
from tests.serving import create_battle, finish, python_process, seated, server  # noqa: F401

EXAMPLES = Path(__file__).parents[2] / "agents/examples"

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def test_the_short_bot_beats_random(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert len((EXAMPLES / "greedy.py").read_text().splitlines()) < 20
    assert Tally(play_pairs(f"{EXAMPLES}/greedy.py:Greedy", "random", Series(), 3)).outcomes["wins"] >= 5


async def test_the_program_plays_a_live_battle(server):  # noqa: F811
    battle = await create_battle(server, p2={"agent": "random"})
    end = await play(battle["p1_url"], load_agent(f"cmd:'{EXAMPLES}/program.py'"))
    assert (end.names.p1, end.reason) == ("program", "rules")


async def test_the_program_passes_the_check():
    command = Path(sys.executable).with_name("arena-agent")
    async with python_process(command, "check", "cmd:./program.py", "--games", 0, cwd=EXAMPLES) as process:
        status, out, err = await finish(process)
    assert (status, err, [line[:2] for line in out.splitlines()]) == (0, "", ["ok"] * 7)


async def node(*arguments):
    command = ("node", "--experimental-websocket", EXAMPLES / "client.mjs", *arguments)
    return await finish(await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE))


@needs_node
async def test_the_javascript_client_plays_a_battle(server):  # noqa: F811
    status, out, _ = await node(server, "A&B カスミ")
    assert status == 0 and re.fullmatch(r"A&B カスミ against heuristic: (p1|p2|draw) \(rules\)\n", out)


@needs_node
async def test_the_javascript_client_stops_at_a_refusal(server):  # noqa: F811
    status, _, err = await node((await create_battle(server))["p1_url"] + "x")
    assert status == 1 and "token" in err
