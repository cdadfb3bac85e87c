import asyncio
import itertools

import pytest
from typer.testing import CliRunner

from arena_agents import Agent, Fallback
from arena_agents.bots.random import RandomAgent
from arena_agents.check import FORCED_SWITCH, LOCKED, MAY_TERA, PIVOT, PREVIEW, REVIVAL, STRUGGLE, check, situation
from arena_agents.cli import check_app


class Weak(Agent):
    """It plays its first choice, but for one situation."""

    def __init__(self, weakness, act):
        self.weakness, self.act = weakness, act

    def choose(self, request):
        return self.act(request) if situation(request) == self.weakness else request.legal[0]


class Fickle(Agent):
    turns = itertools.count()

    def __init__(self):
        self.place = -(next(self.turns) % 2)

    def choose(self, request):
        return request.legal[self.place]


async def test_a_sound_agent_meets_every_situation_and_passes():
    findings = await check(RandomAgent)
    assert (findings.problems, findings.differences) == ([], [])
    assert set(findings.situations) == set(findings.expected) == {FORCED_SWITCH, PIVOT, LOCKED, STRUGGLE}


async def test_a_format_adds_its_own_situations():
    findings = await check(RandomAgent, games=0, format_id="gen9ou")
    assert (findings.problems, set(findings.expected[4:])) == ([], {PREVIEW, MAY_TERA, REVIVAL})
    assert {PREVIEW, MAY_TERA, REVIVAL} <= set(findings.situations)


@pytest.mark.parametrize(
    ("weakness", "act", "said"),
    [
        (FORCED_SWITCH, lambda _: "move splash", "no legal answer"),
        (PIVOT, lambda _: 1 / 0, "ZeroDivisionError"),
        (LOCKED, lambda _: asyncio.sleep(60), "took over 0.5 s"),
        (STRUGGLE, lambda request: Fallback(request.legal[0]), "fell back"),
        (STRUGGLE, lambda request: "move raindance" if request.events else "move struggle", "'move raindance'"),
    ],
)
async def test_each_drill_finds_its_weakness(weakness, act, said):
    (problem,) = (await check(lambda _: Weak(weakness, act), games=0, seconds=0.5)).problems
    assert problem.startswith(f"In the drill for {weakness}: ") and said in problem


@pytest.mark.parametrize(
    ("spec", "status", "said"),
    [
        ("random", 0, "It repeats"),
        ("tests.agents.test_check:Fickle", 3, "DIFFERS"),
        ("cmd:true", 1, "FAILED"),
        ("nonesuch", 1, "Unknown agent"),
    ],
)
def test_the_exit_status_matches_the_verdict(spec, status, said):
    result = CliRunner().invoke(check_app, [spec, "--games", "0"])
    assert result.exit_code == status and said in result.output
