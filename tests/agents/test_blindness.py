"""No built-in agent's choice changes when only hidden information does."""

import pytest
from msgspec.structs import replace

from arena.engine import Team
from arena.engine.teams import library
from arena.lab.game import run_game
from arena.lab.table import Deal
from arena.roster import installed_agents, load_agent
from arena_protocol import RESIGN, Agent

SPECS = {
    "random": "random",
    "heuristic": "heuristic",
    "expectimax": "expectimax:depth=2,samples=2",
    "search": "search:iterations=100",
}
TURNS = 3


class Stubborn(Agent):
    """Shows one Pokémon and one move."""

    def choose(self, request):
        return "move splash" if request.turn <= TURNS else RESIGN


def foe(moves, item, special_attack, bench):
    lead = replace(library("kanto")["balance"].sets[2], moves=moves, item=item, evs=(252, 0, 0, special_attack, 0, 0))
    return Team((replace(lead, gender="M", nickname=item), *library("kanto")[bench].sets[1:]), bench)


def test_every_built_in_bot_is_tested():
    # What a model or a program is told comes from the requests, which the test below also compares.
    assert {*SPECS, "llm", "cmd"} == set(installed_agents())


@pytest.mark.parametrize("spec", SPECS.values())
def test_the_foes_moves_item_training_bench_and_the_seed_change_no_choice(spec):
    # Nothing that this team does rolls dice, so the two battles look the same from its seat.
    moves = ("seismictoss", "nightshade", "swordsdance", "reflect")
    mine = Team(tuple(replace(it, moves=moves, gender="F") for it in library("kanto")["stall"].sets))
    deals = [
        Deal("kanto", (mine, foe(("splash", "rest"), "charcoal", 0, "rain")), 1),
        Deal("kanto", (mine, foe(("explosion", "earthquake", "splash"), "choiceband", 252, "sun")), 2),
    ]
    thoughts = [[], []]
    for deal, thought in zip(deals, thoughts, strict=True):
        agent = load_agent(spec, 7)
        if hasattr(agent, "scores"):
            agent.scores = noting(agent.scores, thought)
        agent.choose = noting(agent.choose, thought)
        assert run_game(deal, (agent, Stubborn())).winner == "p1"
    assert len(thoughts[0]) > TURNS
    assert thoughts[0] == thoughts[1]


def noting(method, answers):
    def noted(request):
        answer = method(request)
        answers.append((request, answer))
        return answer

    return noted
