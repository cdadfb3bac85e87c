"""The built-in bots and judges with Terastallization, team preview and revival."""

import pytest

from arena.roster import load_agent
from arena_agents.judges.expectimax import ExpectimaxJudge
from arena_agents.judges.heuristic import HeuristicJudge
from arena_agents.judges.rollouts import RolloutJudge
from tests.analysis.positions import as_guessed
from tests.forward.story import requests

SPECS = ["heuristic", "expectimax:depth=1,samples=4", "search:iterations=300"]


def last_choice(spec, format_id, *story):
    agent = load_agent(spec, 1)
    *earlier, last = (request for _, request in requests(*story, format_id=format_id))
    for request in earlier if hasattr(agent, "observe") else ():
        agent.observe(request)
    return agent.choose(last)


@pytest.mark.parametrize("spec", SPECS)
def test_it_leads_with_the_one_that_beats_the_previewed_team(spec):
    mine = "Scizor: Bug Bite; Starmie: Surf; Abomasnow: Mega Drain"
    assert last_choice(spec, "gen9ou", mine, "Arcanine: Ember; Camerupt: Ember") == "switch 2"


@pytest.mark.parametrize("spec", SPECS)
def test_it_terastallizes_when_nothing_else_can_win(spec):
    mine = as_guessed("Porygon-Z: Tera Blast", "Dark")
    assert last_choice(spec, "gen9randombattle", mine, "Dusknoir: Splash") == "move terablast tera"


@pytest.mark.parametrize("spec", SPECS)
def test_it_keeps_terastallization_for_a_teammate_when_it_gains_nothing(spec):
    mine = as_guessed("Starmie: Surf; Garchomp: Earthquake; Dragonite: Outrage", "Normal")
    theirs = "Magcargo: Ember; Mew: Pound; Snorlax: Pound"
    assert not last_choice(spec, "gen9randombattle", mine, theirs).endswith("tera")


@pytest.mark.parametrize("spec", SPECS)
def test_it_revives_the_better_teammate(spec):
    mine = "Magikarp: Memento; Kyogre: Memento, Surf; Pawmot: Revival Blessing"
    steps = "memento/splash", "switch 2/-", "memento/splash", "switch 3/-", "revivalblessing/splash"
    assert last_choice(spec, "gen9randombattle", mine, "Torkoal: Splash", *steps) == "switch 2"


@pytest.mark.parametrize("judge", [HeuristicJudge, lambda: ExpectimaxJudge(1, 4, 0), lambda: RolloutJudge(2, 4, 0)])
def test_a_judge_scores_each_choice_from_preview_on(judge):
    judge, story = judge(), ("Mew: Surf; Onix: Tackle", "Snorlax: Harden", "switch 1/switch 1", "surf tera/harden")
    for _, request in requests(*story, format_id="gen9ou"):
        assert list(judge.scores(request)) == request.legal
