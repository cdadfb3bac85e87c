import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena import engine
from arena.engine import decode, encode, legal, resolve
from compiled import ROOT, compiled_environment
from engine_soak import soak
from tests.engine.duel import team
from tests.engine.games import random_game

GAMES = Path(__file__).with_name("games.py")


def digest_in_a_new_process(environment, games):
    return subprocess.check_output([sys.executable, GAMES, str(games)], env=environment, text=True).split()


def interpreted_environment(hash_seed):
    return {**os.environ, "PYTHONPATH": str(ROOT / "scripts"), "PYTHONHASHSEED": hash_seed}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.sampled_from(["kanto", "gen9customgame"]))
def test_no_choice_changes_the_state_that_it_is_played_from_or_any_earlier_one(seed, format_id):
    history = [(state, encode(state)) for state, _ in random_game(seed, format_id)]
    for state, _ in history[:-1:4]:
        for first in legal(state, 0) or [None]:
            resolve(state, first, next(iter(legal(state, 1)), None))
    assert [encode(state) for state, _ in history] == [frozen for _, frozen in history]


def test_equal_inputs_give_equal_bytes_in_other_processes():
    first, second = (digest_in_a_new_process(interpreted_environment(seed), 20) for seed in ("1", "2"))
    assert first == second


@pytest.mark.compiled
def test_the_compiled_engine_gives_the_same_bytes_as_the_interpreted():
    compiled = digest_in_a_new_process(compiled_environment(), 200)
    interpreted = digest_in_a_new_process(interpreted_environment("3"), 200)
    assert (compiled[0], interpreted[0]) == ("compiled", "interpreted")
    assert compiled[1] == interpreted[1]


@pytest.mark.parametrize("format_id", ["kanto", "gen9customgame"])
def test_random_battles_break_no_invariant(format_id):
    assert soak(format_id, "suite", 75) > 75


def test_what_a_caller_does_to_a_returned_list_stays_its_own():
    state, events = engine.start("kanto", team("Mew: Pound; Abra: Pound"), team("Mew: Pound"), 1)
    before = [str(choice) for choice in legal(state, 0)]
    legal(state, 0).clear()
    events.clear()
    assert [str(choice) for choice in legal(state, 0)] == before == ["move pound", "switch 2"]


def test_states_teams_and_choices_can_be_pickled_for_other_processes():
    state, _ = list(random_game(5))[6]
    choice = (legal(state, 0) or legal(state, 1))[0]
    assert {pickle.loads(pickle.dumps(state)), decode(encode(state))} == {state}
    assert state != next(random_game(5))[0]
    assert pickle.loads(pickle.dumps(state.setup.teams)) == state.setup.teams
    assert pickle.loads(pickle.dumps(choice)) is choice


@pytest.mark.compiled
def test_states_deep_inside_a_callers_own_tree_are_freed_safely():
    program = """
from arena.engine import start
from arena.engine.teams import library
chain, team = None, library("kanto")["rain"]
for seed in range(500):
    chain = [chain, start("kanto", team, team, seed)[0]]
del chain
"""
    subprocess.run([sys.executable, "-c", program], env={**compiled_environment(), "PYTHONMALLOC": "debug"}, check=True)
