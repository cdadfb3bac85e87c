#!/usr/bin/env python3
"""Tune the weights of `search` and `expectimax` by self-play, and write them into the source tree.

    python scripts/compiled.py scripts/tune.py --afresh
    python scripts/compiled.py scripts/tune.py --formats gen9randombattle gen9randombattle gen9ou

In each round the search plays itself, with nothing hidden, using the last round's weights. The evaluation is then
fitted to where each game went from each position (TD(lambda) over the search's own values), and the policy to the
share of visits that each choice got. It needs the `lab` extra.
"""

import argparse
import sys
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from arena.dealing import deal_team
from arena.engine import Team, fix_luck, resolve, start
from arena.engine.formats import FORMATS, Format, get_format
from arena.engine.move import NO_CHOICE, Choice
from arena.engine.teams import library
from arena.forward.prior import styles
from arena.forward.styles import Drawn
from arena.lab.pool import cores, in_processes
from arena_agents.bots.searching import evaluation, policy
from arena_agents.bots.searching.tree import Forest, Hand
from arena_agents.bots.searching.weights import Weights, tuned_weights, weights_file
from arena_agents.bots.searching.worlds import Instinct

WEIGHTS_FOLDER = Path(__file__).resolve().parent.parent / "agents/arena_agents/bots/searching"
MATERIAL = {"standing": 0.5, "hp": 1.0}
UNTUNED = Weights(1, MATERIAL, MATERIAL, {})
LONGEST_GAME = 120  # steps
SLIP_ODDS = 0.06  # of a random choice, so that it also learns the positions that a search looks at and avoids
LAMBDA = 0.8
MOST_CHOICES = 13
RIDGE = 5.0

Floats = NDArray[np.float32]


class Lessons(NamedTuple):
    positions: Floats  # position, feature: the early amounts, then the late
    outcomes: Floats
    choices: Floats  # decision, choice, feature
    shares: Floats  # decision, choice: of the visits, or -1 where there is no such choice


def draw_teams(rules: Format, rng: Random) -> list[Team]:
    """From the forward model's prior: a third of the games for each of its three styles."""
    if rules.generated:
        return [deal_team(rules.id, rng) for _ in range(2)]
    drawn = [style for style in styles(rules) if isinstance(style, Drawn)]
    style = rng.choice([None, *drawn])
    if style is None:
        return rng.choices(list(library(rules.id).values()), k=2)
    teams = []
    for _ in range(2):
        sets = []
        while len(sets) < 6:
            sets.append(style.unseen([sheet.species for sheet in sets], rng))
        teams.append(Team(tuple(sets)))
    return teams


def play(weights: Weights, iterations: int, game: tuple[str, str]) -> Lessons:
    rules, rng, instinct = get_format(game[0]), Random(game[1]), Instinct(weights, confidence=1.0)
    state, _ = start(rules, *draw_teams(rules, rng), rng.getrandbits(64))
    positions, values, slips, choices, shares = [], [], [], [], []
    while state.winner is None and len(values) < LONGEST_GAME:
        forest = Forest(0, instinct, rng.getrandbits(30), is_open=True)
        forest.plant(fix_luck(state, None), None)
        forest.grow(iterations)
        board, hands = forest.trees[0].world.board, [forest.hand(0), forest.hand(1)]
        amounts = np.array(evaluation.position_features(board, state))
        early = evaluation.earliness(len(board.standing[0]) + len(board.standing[1]))
        positions.append(np.concatenate([amounts * early, amounts * (1 - early)]))
        values.append(forest.value())
        side = rng.randrange(2)
        if len(arms := hands[side].arms) > 1:
            spare = MOST_CHOICES - len(arms)
            features = [policy.choice_features(board, state, side, arm.choice) for arm in arms]
            choices.append(features + [[0.0] * len(features[0])] * spare)
            shares.append([arm.visits / hands[side].visits for arm in arms] + [-1.0] * spare)
        slipping = [rng.random() < SLIP_ODDS for _ in hands]
        slips.append(any(slipping))
        state, _ = resolve(state, *(pick(hand, slip, rng) for hand, slip in zip(hands, slipping, strict=True)))
    outcome = {"p1": 1.0, "p2": 0.0, "draw": 0.5, None: values[-1]}[state.winner]
    outcomes = []
    for value, slipped in zip(reversed(values), reversed(slips), strict=True):
        outcome = value if slipped else value + LAMBDA * (outcome - value)
        outcomes.append(outcome)
    return Lessons(*(np.array(part, np.float32) for part in (positions, outcomes[::-1], choices, shares)))


def pick(hand: Hand, slips: bool, rng: Random) -> Choice | None:
    choice = (rng.choice(hand.arms) if slips else max(hand.arms, key=lambda arm: arm.visits)).choice
    return None if choice is NO_CHOICE else choice


def fit_evaluation(positions: Floats, outcomes: Floats) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, with a ridge that keeps rare features near 0."""
    weights = np.zeros(positions.shape[1])
    for _ in range(7):
        guesses = expit(positions @ weights.astype(np.float32))
        slope = positions.T @ (guesses - outcomes) + RIDGE * weights
        curvature = (positions.T * (guesses * (1 - guesses))) @ positions + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def fit_policy(choices: Floats, shares: Floats) -> NDArray[np.float64]:
    absent, targets = np.where(shares < 0, np.float32(-1e4), np.float32(0)), np.maximum(shares, 0)
    flat = choices.reshape(-1, choices.shape[2])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = log_softmax((flat @ weights.astype(np.float32)).reshape(shares.shape) + absent, axis=1)
        slope = (np.exp(logs) - targets).ravel() @ flat + RIDGE * weights
        return -float((targets * logs).sum(dtype=np.float64)) + RIDGE / 2 * weights @ weights, slope

    return minimize(loss, np.zeros(flat.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x


def by_name(names: list[str], weights: NDArray[np.float64]) -> dict[str, float]:
    return {name: rounded for name, weight in zip(names, weights, strict=True) if (rounded := round(float(weight), 3))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, nargs="+", default=[300, 700, 4000], help="the games of each round")
    parser.add_argument("--iterations", type=int, default=300, help="of the search, for each step")
    parser.add_argument("--afresh", action="store_true", help="start from a count of Pokémon and HP")
    parser.add_argument(
        "--formats", nargs="+", choices=FORMATS, default=["kanto"], help="the games take turns at these"
    )
    parser.add_argument("--seed", default="tune")
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--out", type=Path, help="(default: the file that the first format uses)")
    args = parser.parse_args()
    rules = get_format(args.formats[0])
    weights, out = UNTUNED if args.afresh else tuned_weights(rules), args.out or WEIGHTS_FOLDER / weights_file(rules)
    for number, games in enumerate(args.rounds, 1):
        seeds = [(args.formats[game % len(args.formats)], f"{args.seed}:{number}:{game}") for game in range(games)]
        played = list(in_processes(partial(play, weights, args.iterations), seeds, args.workers))
        lessons = Lessons(*(np.concatenate([it for it in part if len(it)]) for part in zip(*played, strict=True)))
        fitted = fit_evaluation(lessons.positions, lessons.outcomes)
        error = np.sqrt(np.mean((expit(lessons.positions @ fitted) - lessons.outcomes) ** 2))
        early, late = (by_name(evaluation.FEATURES.names, half) for half in np.split(fitted, 2))
        weights = Weights(1, early, late, by_name(policy.FEATURES.names, fit_policy(lessons.choices, lessons.shares)))
        out.write_bytes(msgspec.json.format(msgspec.json.encode(weights), indent=1) + b"\n")
        print(f"Round {number}: {len(lessons.outcomes)} positions, RMS error {error:.4f}", file=sys.stderr)


if __name__ == "__main__":
    main()
