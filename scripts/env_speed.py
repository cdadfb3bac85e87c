"""Prints the RL environments' steps a second: `python scripts/compiled.py scripts/env_speed.py`. See docs/rl.md.

The time is the process's CPU time. It counts resets, observations, the opponent, and a policy that picks a random
action from the mask.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

import gymnasium

from arena.dealing import random_team
from arena.engine import COMPILED
from arena_agents.rl import battle_v0

ROUNDS = 3
rng = Random(0)


def pick(observation: battle_v0.Observation) -> int:
    return rng.choice(observation["action_mask"].nonzero()[0])


def parallel(**options: object) -> Callable[[], int]:
    env = battle_v0.parallel_env(**options)
    env.reset(seed=0)

    def play() -> int:
        observations, steps = env.reset()[0], 0
        while env.agents:
            observations = env.step({"p1": pick(observations["p1"]), "p2": pick(observations["p2"])})[0]
            steps += 1
        return steps

    return play


def single(opponent: str) -> Callable[[], int]:
    env = gymnasium.make("BattleArena-v0", opponent=opponent)
    env.reset(seed=0)

    def play() -> int:
        observation, steps, terminated = env.reset()[0], 0, False
        while not terminated:
            observation, _, terminated, _, _ = env.step(pick(observation))
            steps += 1
        return steps

    return play


def parallel_on_random_teams() -> Callable[[], int]:
    return parallel(teams=[random_team("kanto", rng) for _ in range(2000)])


def steps_per_second(play: Callable[[], int], seconds: float) -> float:
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += play()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=1, help="the length of each round")
    seconds = parser.parse_args().seconds
    print(f"Steps a second with the {'compiled' if COMPILED else 'interpreted'} engine, the median of {ROUNDS} rounds")
    cases = {
        "PettingZoo": parallel,
        "PettingZoo, ids=True": partial(parallel, ids=True),
        "PettingZoo, 2,000 random teams": parallel_on_random_teams,
        "PettingZoo, gen9ou": partial(parallel, format="gen9ou"),
        "PettingZoo, gen9randombattle": partial(parallel, format="gen9randombattle"),
        "Gymnasium against random": partial(single, "random"),
        "Gymnasium against heuristic": partial(single, "heuristic"),
    }
    for title, make in cases.items():
        play = make()
        rates = [steps_per_second(play, seconds) for _ in range(ROUNDS)]
        print(f"{title:32}{statistics.median(rates):8,.0f}   ({min(rates):,.0f} to {max(rates):,.0f})")


if __name__ == "__main__":
    main()
