"""Learns to beat `random` by policy gradient, with NumPy alone, and saves the weights to policy.npy.

python agents/examples/train.py
arena-agent SEAT_URL --agent agents/examples/train.py:Trained
"""

import argparse

from arena_agents.rl import battle_v0  # First, as it says what to install.

# isort: split
import gymnasium
import numpy as np

MOVE, SWITCH = (len(battle_v0.FEATURES[section]) for section in ("moves", "matchups"))
WIDTH = MOVE + 2 + SWITCH + 1


def describe_actions(observation):
    """A row of features for each action, so that one set of weights scores them all."""
    parts = battle_v0.sections(observation["observation"])
    rows = np.zeros((len(observation["action_mask"]), WIDTH))
    moves, switches = rows[: battle_v0.FIRST_SWITCH], rows[battle_v0.FIRST_SWITCH : battle_v0.OTHER]
    moves[:, :MOVE], moves[:, MOVE : MOVE + 2] = parts["moves"][0], 4 * parts["aims"][0]
    switches[:, MOVE + 2 : -1], switches[:, -1] = parts["matchups"], 1
    if "tera_aims" in parts:
        tera = rows[battle_v0.FIRST_TERA :]
        tera[:, :MOVE], tera[:, MOVE : MOVE + 2] = parts["moves"][0], 4 * parts["tera_aims"][0]
    return rows


def scores(weights, rows, observation):
    return np.where(observation["action_mask"], rows @ weights, -np.inf)


class Trained(battle_v0.PolicyAgent):
    def __init__(self, seed: int | None = None, weights: str = "policy.npy"):
        super().__init__(seed)
        self.weights = np.load(weights)

    def act(self, observation):
        return scores(self.weights, describe_actions(observation), observation).argmax()


def play(env, weights, rng):
    """One game's reward, and the gradient of the log-probability of its actions."""
    observation, gradient, over = env.reset()[0], np.zeros(WIDTH), False
    while not over:
        rows = describe_actions(observation)
        logits = scores(weights, rows, observation)
        odds = np.exp(logits - logits.max())
        action = (logits + rng.gumbel(size=len(logits))).argmax()  # A draw from the softmax.
        gradient += rows[action] - odds @ rows / odds.sum()
        observation, reward, terminated, truncated, _ = env.step(action)
        over = terminated or truncated
    return reward, gradient


def train(games, seed):
    env, rng = gymnasium.make("BattleArena-v0", opponent="random"), np.random.default_rng(seed)
    env.reset(seed=seed)
    weights, baseline, wins = np.zeros(WIDTH), 0.0, []
    for game in range(1, games + 1):
        reward, gradient = play(env, weights, rng)
        weights += 0.01 * (reward - baseline) * gradient
        baseline += 0.05 * (reward - baseline)
        wins.append(reward > 0)
        if game % 100 == 0:
            print(f"Games {game - 99} to {game}: {np.mean(wins[-100:]):.0%} won")
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="policy.npy")
    args = parser.parse_args()
    np.save(args.out, train(args.games, args.seed))
