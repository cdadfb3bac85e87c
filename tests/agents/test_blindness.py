"""No built-in agent's choice changes when only hidden information does."""

import pytest
from msgspec.structs import replace

from arena.engine import Team
from arena.engine.formats import BUILT_IN, get_format
from arena.engine.teams import library
from arena.lab.game import run_game
from arena.lab.table import Deal
from arena.roster import installed_agents, load_agent
from arena_protocol import RESIGN, Agent
from tests.engine.duel import team

SPECS = {
    "random": "random",
    "heuristic": "heuristic",
    "expectimax": "expectimax:depth=1,samples=1",
    "search": "search:iterations=40",
}
TURNS = 3


class Stubborn(Agent):
    """Shows one Pokémon and one move."""

    def choose(self, request):
        return "switch 1" if request.view.preview else "move splash" if request.turn <= TURNS else RESIGN


def foe(moves, item, special_attack, bench, tera_type, is_previewed):
    """Preview shows the bench's species, and nothing of their sets."""
    lead, *others = library("kanto")["balance"].sets[2], *library("kanto")[bench].sets[1:]
    lead = replace(lead, moves=moves, item=item, evs=(252, 0, 0, special_attack, 0, 0), nickname=item)
    lead = replace(lead, ivs=(31, 31, 31, 31, 31, 0))  # A tie in Speed would roll dice.
    if is_previewed:
        others = [replace(it, species="tauros") for it in others]
    return Team(tuple(replace(it, gender="M", tera_type=tera_type) for it in (lead, *others)), bench)


def test_every_built_in_bot_is_tested():
    # What a model or a program is told comes from the requests, which the test below also compares.
    assert {*SPECS, "llm", "cmd"} == set(installed_agents())


@pytest.mark.parametrize("format_id", BUILT_IN)
@pytest.mark.parametrize("spec", SPECS.values())
def test_the_foes_moves_item_training_tera_type_bench_and_the_seed_change_no_choice(spec, format_id):
    # Nothing that this team does rolls dice, so the two battles look the same from its seat.
    moves = ("seismictoss", "nightshade", "swordsdance", "reflect")
    mine = Team(tuple(replace(it, moves=moves, gender="F") for it in library("kanto")["stall"].sets))
    preview = get_format(format_id).preview
    first = foe(("splash", "rest"), "charcoal", 0, "rain", "Ghost", preview)
    second = foe(("explosion", "earthquake", "splash"), "choiceband", 252, "sun", "Water", preview)
    assert_same_thoughts(spec, [Deal(format_id, (mine, first), 1), Deal(format_id, (mine, second), 2)])


@pytest.mark.parametrize("spec", SPECS.values())
def test_a_disguise_changes_no_choice(spec):
    mine, real = (
        team("Mew: Swords Dance, Reflect; Ditto: Splash"),
        team("Tauros: Splash; Zoroark (M) [Illusion]: Splash"),
    )
    teams = [real, Team(real.sets[::-1])]
    assert_same_thoughts(spec, [Deal("gen9randombattle", (mine, it), 1) for it in teams])


def assert_same_thoughts(spec, deals):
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
