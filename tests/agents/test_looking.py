"""`search` and `expectimax`."""

import json
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from arena.engine.formats import get_format
from arena.roster import UnknownAgentError, load_agent
from arena_agents.bots.searching import evaluation, policy
from arena_agents.bots.searching.weights import tuned_weights
from arena_protocol import Fallback
from arena_protocol.frames import Clock
from compiled import ROOT, compiled_environment
from tests.forward.story import requests

SPECS = ["search:iterations=300", "expectimax:depth=1,samples=4", "expectimax:depth=3,samples=2"]


def last_scores(spec, *story):
    agent = load_agent(spec, 1)
    *earlier, last = (request for _, request in requests(*story))
    for request in earlier:
        agent.observe(request)
    return agent.scores(last)


@pytest.mark.parametrize("spec", SPECS)
def test_each_legal_choice_gets_a_chance_of_winning_and_a_seed_repeats_them(spec):
    story = ("Starmie: Surf, Splash; Onix: Tackle", "Arcanine: Flamethrower; Mew: Pound")
    scores = last_scores(spec, *story)
    assert list(scores) == ["move surf", "move splash", "switch 2"]
    assert 0 <= scores["switch 2"] < scores["move surf"] <= 1
    assert scores == last_scores(spec, *story)


@pytest.mark.parametrize("spec", SPECS)
def test_it_finishes_with_priority_when_it_would_fall_first(spec):
    story = ("Hitmonchan: Super Fang, Mach Punch, Close Combat", "Jolteon: Seismic Toss, Splash")
    steps = [*["superfang/splash"] * 3, *["superfang/seismictoss"] * 2]
    scores = last_scores(spec, *story, *steps)
    assert max(scores, key=scores.get) == "move machpunch"


@pytest.mark.parametrize("spec", SPECS)
def test_a_choice_that_provably_does_nothing_is_passed_over_however_it_scores(spec):
    [(_, request)] = requests("Starmie: Thunderbolt, Psychic", "Diglett: Scratch")
    agent = load_agent(spec)
    agent.scores = lambda request: {"move thunderbolt": 0.9, "move psychic": 0.8}
    assert agent.choose(request) == "move psychic"


def test_a_position_that_no_sample_fits_is_played_by_a_fallback():
    [(_, request)] = requests("Mew: Surf, Splash, Pound", "Arcanine: Ember")
    answer = load_agent("search").choose(replace(request, legal=["move splash", "move surf"]))
    assert (answer, type(answer)) == ("move surf", Fallback)


def test_search_keeps_within_the_clock():
    [(_, request)] = requests("Mew: Surf, Psychic", "Mew: Surf")
    began = time.monotonic()
    assert load_agent("search:ms=600000").choose(replace(request, clock=Clock(0.1, 0))) in request.legal
    assert time.monotonic() - began < 60


@pytest.mark.parametrize(
    "spec",
    ["search:ms=0", "search:ms=5,iterations=5", "search:iterations=-1", "expectimax:depth=0", "expectimax:depth=99"],
)
def test_a_senseless_budget_is_refused(spec):
    with pytest.raises(UnknownAgentError, match="cannot be"):
        load_agent(spec)


@pytest.mark.parametrize("format_id", ["kanto", "gen9ou"])
def test_each_tuned_weight_belongs_to_a_feature(format_id):
    weights = tuned_weights(get_format(format_id))
    assert {*weights.early, *weights.late} <= set(evaluation.FEATURES.names)
    assert set(weights.policy) <= set(policy.FEATURES.names)


@pytest.mark.compiled
@pytest.mark.parametrize("spec", ["search:iterations=200", "expectimax:depth=1,samples=4"])
def test_it_beats_the_heuristic(spec):
    command = [sys.executable, ROOT / "scripts/depth_sweep.py", spec, "--games", "40"]
    subprocess.run(command, env=compiled_environment(), check=True)


@pytest.mark.compiled
def test_self_play_learns_that_pokemon_and_damage_are_worth_having(tmp_path):
    command = [sys.executable, ROOT / "scripts/tune.py", "--afresh", "--rounds", "40", "--iterations", "60"]
    subprocess.run([*command, "--workers", "1", "--out", tmp_path / "w.json"], env=compiled_environment(), check=True)
    weights = json.loads((tmp_path / "w.json").read_bytes())
    assert weights["early"]["standing"] > 0 < weights["policy"]["attack:share_of_hp_left"]
