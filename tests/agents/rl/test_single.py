import asyncio
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from arena.roster import UnknownAgentError
from arena_agents import RESIGN, Agent, AgentError
from arena_agents.rl.battle_v0 import ACTIONS, SIZE, BattleEnv
from tests.agents.diarist import Diarist
from tests.agents.rl.playing import allowed, play_out, team

pytestmark = pytest.mark.filterwarnings("error")

ZAPDOS = team("Zapdos: Thunderbolt")
FISH = team("Magikarp: Splash", "Goldeen: Splash")


class AsyncDiarist(Diarist):
    async def choose(self, request):
        await asyncio.sleep(0)
        self.loop = getattr(self, "loop", asyncio.get_running_loop())
        return super().choose(request)

    async def finish(self, end):
        assert getattr(self, "loop", None) in (None, asyncio.get_running_loop())
        super().finish(end)


def answering(answer):
    return type("Fixed", (Agent,), {"choose": lambda self, request: answer()})


def recorded(kind, **options):
    """An environment, and the list of its opponents."""
    made = []
    return BattleEnv(lambda seed: made.append(kind(seed)) or made[-1], **options), made


@pytest.mark.parametrize("options", [{}, {"opponent": "random", "ids": True, "render_mode": "ansi"}])
def test_gymnasiums_check_passes(options):
    check_env(gymnasium.make("BattleArena-v0", **options).unwrapped)


@pytest.mark.parametrize("seat", ["p1", "p2"])
def test_the_opponents_own_steps_are_played_out(seat):
    env, made = recorded(Diarist, teams=team("Zapdos: Thunderbolt"), opponent_teams=FISH, seat=seat, render_mode="ansi")
    steps = play_out(env, env.reset(seed=0)[0])
    assert [step[1:4] for step in steps] == [(0, False, False), (1, True, False)]
    assert steps[0][4]["acts"]
    assert "you won" in env.render()
    opponent = made[-1]
    assert [len(request.legal) for request in opponent.requests] == [2, 1, 1]
    assert {request.view.me.team[0].species for request in opponent.requests} == {"Magikarp"}
    assert [(end.winner, end.reason) for end in opponent.ends] == [(seat, "rules")]


def test_a_loss_costs_one_and_the_seat_is_drawn():
    env, made = recorded(Diarist, teams=FISH, opponent_teams=ZAPDOS)
    assert {play_out(env, env.reset(seed=seed)[0])[-1][1] for seed in range(8)} == {-1}
    assert {opponent.ends[0].winner for opponent in made[1:]} == {"p1", "p2"}


def test_all_forms_of_the_mask_agree():
    env = gymnasium.make("BattleArena-v0", opponent="random", illegal="raise")
    (observation, info), over = env.reset(seed=0), False
    while not over:
        flags = env.get_wrapper_attr("action_masks")()
        assert flags.dtype == bool
        assert flags.tolist() == info["action_mask"].tolist() == observation["action_mask"].tolist()
        observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))


async def test_an_async_opponent_plays_as_a_plain_one_does_even_under_a_running_loop():
    (plain, _), (waiting, made) = recorded(Diarist), recorded(AsyncDiarist)
    assert data_equivalence(*[play_out(env, env.reset(seed=3)[0]) for env in (plain, waiting)], exact=True)
    assert made[-1].ends[0].reason == "rules"


def test_every_opponent_is_finished_once():
    env, made = recorded(Diarist, max_turns=2)
    assert play_out(env, env.reset(seed=0)[0])[-1][1:4] == (0, False, True)
    env.reset()
    env.reset()
    env.close()
    env.close()
    assert [opponent.ends for opponent in made] == [[None]] * 4


def test_a_resignation_is_a_win():
    env = BattleEnv(answering(lambda: RESIGN))
    assert [step[1:4] for step in play_out(env, env.reset()[0])] == [(1, True, False)]


@pytest.mark.parametrize(
    ("answer", "error"), [(lambda: "move nothing", AgentError), (lambda: 1 / 0, ZeroDivisionError)]
)
def test_an_opponents_fault_is_raised_and_is_no_reward(answer, error):
    env = BattleEnv(answering(answer))
    action = allowed(env.reset()[0])[0]
    with pytest.raises(error):
        env.step(action)
    with pytest.raises(ResetNeeded):
        env.step(action)


@pytest.mark.parametrize(
    ("options", "error"),
    [({"opponent": "heurstic"}, UnknownAgentError), ({"opponent": Diarist()}, TypeError), ({"seat": 0}, ValueError)],
)
def test_a_wrong_option_is_refused_at_once(options, error):
    with pytest.raises(error):
        BattleEnv(**options)


def test_a_pickled_battle_goes_on_alike():
    env = gymnasium.make("BattleArena-v0", opponent="random")
    env.reset(seed=0)
    observation = env.step(0)[0]
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(play_out(env, observation), play_out(twin, observation), exact=True)


def test_vector_environments_agree_across_processes():
    def run(mode, **vector_options):
        envs = gymnasium.make_vec("BattleArena-v0", 2, mode, vector_options, opponent=AsyncDiarist, max_turns=4)
        observations, _ = envs.reset(seed=0)
        steps = []
        for _ in range(12):
            assert np.array_equal(envs.call("action_masks"), observations["action_mask"])
            observations, *rest, _ = envs.step(observations["action_mask"].argmax(axis=1))
            steps.append((dict(observations), *rest))
        envs.close()
        assert (observations["observation"].shape, observations["action_mask"].shape) == ((2, SIZE), (2, ACTIONS))
        return steps

    steps = run("sync")
    assert any(truncated.any() for *_, truncated in steps)
    assert data_equivalence(steps, run("async", context="spawn"), exact=True)
