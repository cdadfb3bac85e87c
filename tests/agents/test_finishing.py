"""How a live agent's battle ends: `finish`, fallbacks, budgets and accounts."""

import asyncio
from contextlib import suppress

import pytest

from arena.replay.files import decode_replay
from arena.replay.verify import verify
from arena.scenes.show import show_of
from arena_agents import RESIGN, BudgetError, Fallback, PlayError, play, play_ladder
from tests.agents.diarist import Diarist
from tests.serving import PATIENCE, create_battle, http, server  # noqa: F401


class Acting(Diarist):
    def __init__(self, act):
        super().__init__()
        self.act = act

    async def choose(self, request):
        super().choose(request)
        return await self.act(request)


async def resign(request):
    return RESIGN


async def overspend(request):
    raise BudgetError("It has spent $5.")


@pytest.fixture
async def battle(server):  # noqa: F811
    return await create_battle(server, p2={"agent": "random"})


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_a_fallback_is_stored_verified_and_shown(server, battle, codec):  # noqa: F811
    async def act(request):
        return (Fallback(request.legal[-1]), request.legal[-1], RESIGN)[len(agent.requests) - 1]

    agent = Acting(act)
    end = await play(battle["p1_url"], agent, codec=codec)
    record = decode_replay((await http("GET", f"{server}/api/battles/{battle['id']}/replay")).content)
    assert [step.choosers[0] for step in record.steps if step.choices[0]] == ["fallback", "agent"]
    assert verify(record).outcome == "verified"
    assert show_of(record, "all").steps[1].lines[0].text == "Acting gives no usable answer, so its fallback chooses."
    assert agent.ends == [end]


@pytest.mark.parametrize(("spoil", "joins"), [("", 1), ("x", 0), ("&secret=1", 0)])
async def test_an_error_finishes_the_agent_once(battle, spoil, joins):
    agent, accounts = Acting(overspend), []
    with pytest.raises(PlayError):
        await play(battle["p1_url"] + spoil, agent, on_account=accounts.append)
    assert agent.ends == [None]
    assert [(it.battle, it.seat, it.winner) for it in accounts] == [(battle["id"], "p1", None)] * joins


async def test_a_cancelled_agent_is_finished_after_its_thought_has_ended(battle):
    thinking = asyncio.Event()

    async def act(request):
        thinking.set()
        try:
            await asyncio.sleep(60)
        finally:
            await asyncio.sleep(0.02)
            agent.ends.append("thought")

    agent = Acting(act)
    playing = asyncio.create_task(play(battle["p1_url"], agent))
    await asyncio.wait_for(thinking.wait(), PATIENCE)
    playing.cancel()
    with suppress(asyncio.CancelledError):
        await playing
    assert agent.ends == ["thought", None]


async def test_an_error_in_finish_is_logged_and_keeps_the_result(battle, caplog):
    agent = Acting(resign)
    agent.finish = lambda end: 1 / 0
    assert (await play(battle["p1_url"], agent)).winner == "p2"
    assert "ZeroDivisionError" in caplog.text


async def test_a_spent_budget_stops_the_ladder_and_every_agent_is_finished(server):  # noqa: F811
    made, foe = [], Diarist()

    def make(seed):
        made.append(Acting(overspend))
        return made[-1]

    winning = asyncio.create_task(play_ladder(server, lambda _: foe))
    with pytest.raises(BudgetError, match=r"^Acting ran out of budget on turn 1. It has spent \$5.$"):
        await asyncio.wait_for(play_ladder(server, make, games=9, concurrency=2), PATIENCE)
    assert await winning == {"won": 1}
    assert [agent.ends for agent in made] == [[None], [None]]
    assert [end.reason for end in foe.ends] == ["resigned"]
