from itertools import chain, cycle

import msgspec
import pytest

from arena.lab.game import play_game
from arena.lab.table import Deal
from arena.replay.files import decode_replay
from arena.roster import load_agent
from arena_agents import play
from tests.agents.llm.stand_in import HANG_UP, MODELS, SENSIBLE, STALL, Status, answer
from tests.engine.duel import team
from tests.serving import create_battle, http, running_server, summary

DEAL = Deal("kanto", (team("Snorlax: Strength, Lick; Onix: Tackle, Bind"), team("Lapras: Surf; Seel: Pound")), seed=1)
UNRULY = [
    *[Status(429, {"retry-after": 0}), SENSIBLE],
    *["Banana.", answer("move nothing"), "My key is {key}."],  # a fallback
    *[Status(503), HANG_UP, SENSIBLE, SENSIBLE, SENSIBLE],
]


def check_accounts(decisions):
    assert {"model", "fallback"} <= {decision.by for decision in decisions}
    text = msgspec.json.encode(decisions).decode()
    assert all(part in text for part in ("HTTP 429", "HTTP 503", "No reply came", "Banana.", "[key]"))
    assert "secret-of" not in text


def check_credit(steps, decisions):
    made = [(step.choices[0], step.choosers[0] == "fallback") for step in steps if step.choices[0]]
    assert made == [(decision.choice, decision.by == "fallback") for decision in decisions]


async def test_it_finishes_a_game_in_process_on_each_providers_format(llm, stand_in):
    for model in MODELS:
        stand_in.script = chain([STALL], cycle(UNRULY))
        played = await play_game(DEAL, [llm("timeout=0.5,perception=true", model), load_agent("random", 1)])
        assert played.winner and not played.stops
        check_accounts(played.decisions[0])
        check_credit(played.steps, played.decisions[0])


async def test_it_finishes_a_live_battle(llm, stand_in, tmp_path):
    stand_in.script = chain([STALL], cycle(UNRULY))
    agent = llm("timeout=0.5", "openai:gpt-6.1-sol")
    async with running_server(tmp_path / "arena.db") as server:
        battle = await create_battle(server, p2={"agent": "heuristic"})
        end = await play(battle["p1_url"], agent)
        assert (await summary(server, battle))["names"]["p1"] == "gpt-6.1-sol"
        record = decode_replay((await http("GET", f"{server}/api/battles/{battle['id']}/replay")).content)
    assert end.reason == "rules"
    check_credit(record.steps, agent.decisions)
    check_accounts(agent.decisions)


@pytest.mark.parametrize(
    ("options", "script", "cause"), [("", [Status(401)], "raised"), ("budget=0.005", [], "budget")]
)
async def test_a_bad_key_or_a_spent_budget_leaves_the_game_without_a_result(llm, stand_in, options, script, cause):
    stand_in.will(*script)
    played = await play_game(DEAL, [llm(options, "openai:gpt-6.1-sol"), load_agent("random", 1)])
    assert (played.winner, [stop.cause for stop in played.stops]) == (None, [cause])
    assert "fallback" not in [decision.by for decision in played.decisions[0]]
    assert b"secret-of" not in msgspec.json.encode(played)
