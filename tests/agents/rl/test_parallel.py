import pickle
from hashlib import sha256
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test, seed_test

from arena.engine import TeamError
from arena.engine.teams import library, write_team
from arena_agents.rl import battle_v0
from arena_agents.rl.battle_v0 import OTHER, IllegalActionError, parallel_env
from tests.agents.rl.playing import allowed, parallel_steps, team

pytestmark = pytest.mark.filterwarnings("error")

FULL = [{"format": id, "ids": True, "max_turns": 30} for id in ("gen9randombattle", "gen9ou")]
IDLE = team("Magikarp: Splash")


def begin(p1, p2, **options):
    env = parallel_env(teams={"p1": p1, "p2": p2}, **options)
    env.reset(seed=0)
    return env


def dealt(env, seed):
    env.reset(seed=seed)
    return env._episode.table.state.setup.teams


@pytest.mark.parametrize("options", [{}, {"ids": True, "max_turns": 5}, *FULL])
def test_pettingzoos_checks_pass(options):
    parallel_api_test(parallel_env(**options))
    parallel_seed_test(lambda: parallel_env(**options))


def test_the_turn_taking_form_is_seeded():
    seed_test(battle_v0.env, num_cycles=30)


def test_version_0_gives_what_it_always_has():
    """If this fails, saved policies may be misread: raise the environments' version."""
    env, rng, digest = parallel_env(ids=True), Random(0), sha256(repr(battle_v0.FEATURES).encode())
    for game in range(3):
        for observations in parallel_steps(env, rng, game):
            for array in (array for observation in observations.values() for array in observation.values()):
                digest.update(array.tobytes())
    assert digest.hexdigest()[:16] == "e0287b0dc7e6c4b9"


def test_a_seed_fixes_the_battles_that_follow_it():
    def battles(seed):
        env = parallel_env()
        return [list(parallel_steps(env, Random(0), seed)), list(parallel_steps(env, Random(0)))]

    first = battles(1)
    assert data_equivalence(first, battles(1), exact=True)
    assert not data_equivalence(first[0], first[1])
    assert not data_equivalence(first[0], battles(2)[0])


@pytest.mark.parametrize("waiting", [{}, {"p2": None}, {"p2": OTHER}, {"p2": 0}])
def test_a_seat_that_waits_may_give_any_action_or_none(waiting):
    env = begin(team("Jolteon: Baton Pass", "Mew: Splash"), IDLE, illegal="raise")
    observations, *_, infos = env.step({"p1": 0, "p2": 0})
    assert (allowed(observations["p1"]), allowed(observations["p2"])) == ([5], [OTHER])
    assert (infos["p1"]["acts"], infos["p2"]["acts"]) == (True, False)
    observations, *_, infos = env.step({"p1": 5, **waiting})
    assert allowed(observations["p1"]) == [0, 4]
    assert not infos["p2"]["illegal_action"]


def test_a_move_in_no_slot_is_the_last_action():
    env = begin(team("Magikarp: Hyper Beam; Ability: No Guard"), team("Chansey: Splash"), illegal="raise")
    observations, *_, infos = env.step({"p1": 0, "p2": 0})
    assert (allowed(observations["p1"]), infos["p1"]["acts"]) == ([OTHER], True)
    assert allowed(env.step({"p1": OTHER, "p2": 0})[0]["p1"]) == [0]


def test_a_win_terminates_and_pays():
    env = begin(IDLE, team("Zapdos: Thunderbolt"), max_turns=1)
    _, rewards, terminated, truncated, _ = env.step({"p1": 0, "p2": 0})
    assert rewards == {"p1": -1, "p2": 1}
    assert (all(terminated.values()), any(truncated.values()), env.agents) == (True, False, [])
    with pytest.raises(ResetNeeded):
        env.step({"p1": 0, "p2": 0})


def test_max_turns_truncates_with_an_observation_to_bootstrap_from():
    env = begin(IDLE, IDLE, max_turns=2)
    assert not any(env.step({"p1": 0, "p2": 0})[3].values())
    observations, rewards, terminated, truncated, _ = env.step({"p1": 0, "p2": 0})
    assert (any(rewards.values()), any(terminated.values()), all(truncated.values())) == (False, False, True)
    assert (allowed(observations["p1"]), env.agents) == ([0], [])


def test_the_formats_turn_limit_is_a_draw_that_terminates():
    pair = team("Magikarp: Splash", "Ditto: Splash")
    env = begin(pair, pair)
    for turn in range(1000):
        _, rewards, terminated, truncated, _ = env.step(dict.fromkeys(env.agents, 5 - turn % 2))
    assert (any(rewards.values()), all(terminated.values()), any(truncated.values())) == (False, True, False)


def test_a_masked_action_is_replaced_and_reported():
    env = begin(team("Mew: Splash, Harden"), IDLE)
    for _ in range(12):
        observations, *_, infos = env.step({"p1": 9, "p2": 0})
        assert (infos["p1"]["illegal_action"], infos["p2"]["illegal_action"]) == (True, False)
    active = battle_v0.sections(observations["p1"]["observation"])["active"][0]
    assert all(active[battle_v0.FEATURES["active"].index(pp)] < 1 for pp in ("pp_0", "pp_1"))


@pytest.mark.parametrize(
    ("action", "reason"),
    [(3, r"masked for p2\. It may take: 0 \(move splash\)"), (None, "p2 acts")]
    + [(action, "from 0 to 10") for action in (11, -1, 0.0, "move splash", np.zeros(2, int))],
)
def test_a_refused_step_leaves_the_battle_as_it_was(action, reason):
    env, twin = (begin(team("Mew: Splash, Harden"), IDLE, illegal="raise") for _ in range(2))
    with pytest.raises(IllegalActionError, match=reason):
        env.step({"p1": 1, "p2": action})
    assert data_equivalence(env.step({"p1": np.int8(0), "p2": np.array(0)}), twin.step({"p1": 0, "p2": 0}))


def test_teams_are_names_pastes_lists_or_made_by_a_function():
    rain, sun, sand = (library("kanto")[name] for name in ("rain", "sun", "sand"))
    assert dealt(parallel_env(teams={"p1": "Rain", "p2": write_team(sun)}), 0) == (rain, sun)
    for teams in (["rain", sand], lambda rng: rng.choice(["rain", sand])):
        env = parallel_env(teams=teams)
        assert len({dealt(env, seed) for seed in range(20)}) == 4
        assert {team for seed in range(20) for team in dealt(env, seed)} == {rain, sand}


@pytest.mark.parametrize(
    ("options", "error", "reason"),
    [
        ({"teams": "rian"}, TeamError, "Did you mean rain"),
        ({"teams": "Pikachu\n- Spore"}, TeamError, "Spore"),
        ({"teams": []}, ValueError, "empty"),
        ({"teams": 3}, TypeError, "A team is"),
        ({"teams": {"player_0": "rain"}}, ValueError, "by seat"),
        ({"format": "gen1"}, ValueError, "The formats are"),
        ({"illegal": "lose"}, ValueError, "illegal is"),
        ({"max_turns": 0}, ValueError, "max_turns is"),
        ({"render_mode": "rgb_array"}, ValueError, "render_mode is"),
    ],
)
def test_a_wrong_option_is_refused_at_once(options, error, reason):
    with pytest.raises(error, match=reason):
        parallel_env(**options)


def test_it_renders_what_a_spectator_sees(capsys):
    env = begin(team("Mew: Harden, Surf"), IDLE, render_mode="ansi")
    assert "Mew" in env.render().splitlines()[0]
    env.step({"p1": 0, "p2": 0})
    text = env.render()
    assert ("uses Harden" in text, "surf" in text.lower()) == (True, False)
    assert capsys.readouterr().out == ""
    begin(team("Mew: Harden, Surf"), IDLE, render_mode="human").step({"p1": 0, "p2": 0})
    assert text in capsys.readouterr().out


def test_a_pickled_battle_goes_on_alike():
    env = pickle.loads(pickle.dumps(parallel_env()))
    env.reset(seed=0)
    env.step({"p1": 0, "p2": 0})
    twin = pickle.loads(pickle.dumps(env))
    while env.agents:
        assert data_equivalence(env.step({"p1": 1, "p2": 2}), twin.step({"p1": 1, "p2": 2}), exact=True)
    assert data_equivalence(env.reset(), twin.reset(), exact=True)
