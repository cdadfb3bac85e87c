#!/usr/bin/env python3
"""Fit the networks with which luck is measured, and write them into the source tree.

    OPENBLAS_NUM_THREADS=1 python scripts/compiled.py scripts/fit_value.py

Each library team plays itself, with `heuristic` in both seats. A network is then fitted to where each game went from
each position, by TD(lambda). The seeds are none that a benchmark or `scripts/luck_check.py` uses. Afterwards, raise
`SIGNATURE` in arena/lab/decisions/luck.py, so that saved scores are made again.
"""

import argparse
from functools import partial
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from numpy.typing import NDArray

from arena.engine import State, Team, parse_choice, resolve, start
from arena.engine.teams import library
from arena.lab.game import run_game
from arena.lab.pool import cores, in_processes
from arena.lab.table import Deal
from arena_agents.bots.heuristic import Heuristic
from arena_agents.bots.searching.board import Board
from arena_agents.judges.network import NETWORKS_FILE, Inputs, Layers, Network, Networks, Stored, team_key
from arena_agents.judges.positions import LEAD_COLUMNS, SIDE_COLUMNS, Floats, Rows, describe
from arena_protocol import Request

FORMAT = "kanto"
OUT = Path(__file__).resolve().parent.parent / "agents/arena_agents/judges" / NETWORKS_FILE
WIDTH, DEPTH_WIDTH = 64, 32
LAMBDA = 0.4
BATCH = 512
RATE = 0.01
DECAY = 0.2

Story = tuple[int, list[tuple[str | None, str | None]], float]  # the seed, the choices and p1's score


class Wavering(Heuristic):
    """One in four has noise in its scores, so that the network also meets positions that `heuristic` avoids."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.spread = self.rng.choice((0, 0, 0, 0.1))

    def scores(self, request: Request) -> dict[str, float]:
        return {choice: score + self.rng.gauss(0, self.spread) for choice, score in super().scores(request).items()}


def play(name: str, number: int) -> Story:
    rng, team = Random(f"train:{name}:{number}"), library(FORMAT)[name]
    seed = rng.getrandbits(64)
    game = run_game(Deal(FORMAT, (team, team), seed), [Wavering(rng.getrandbits(64)) for _ in range(2)])
    score = game.score(0)
    assert score is not None, game.stops
    return seed, [step.choices for step in game.steps], score


def positions(team: Team, story: Story) -> list[State]:
    """All but the last."""
    states = [start(FORMAT, team, team, story[0])[0]]
    for choices in story[1][:-1]:
        states.append(resolve(states[-1], *(text and parse_choice(text) for text in choices))[0])
    return states


def fit(team: Team, stories: list[Story], epochs: int) -> Network:
    board, rng = Board(start(FORMAT, team, team, 0)[0]), np.random.default_rng(0)
    games = [describe(board, positions(team, story)) for story in stories]
    rows = Rows(*map(np.concatenate, zip(*games, strict=True)))
    del games
    sides = [SIDE_COLUMNS[it] for it in np.flatnonzero(np.ptp(rows.sides[::7], axis=(0, 1)))]
    leads = [LEAD_COLUMNS[it] for it in np.flatnonzero(np.ptp(rows.leads[::7], axis=0))]
    count = len(sides) + len(leads)
    layers = Layers(
        *(rng.normal(0, 0.05, (size, WIDTH)) for size in (count, len(sides))),
        np.zeros(WIDTH),
        rng.normal(0, WIDTH**-0.5, (WIDTH, DEPTH_WIDTH)),
        rng.normal(0, 0.05, DEPTH_WIDTH),
        np.zeros(count),
    )
    network = Network(sides, leads, Layers(*(it.astype(np.float32) for it in layers)))
    odd, even = network.inputs(rows)
    scale, centre = np.ones(count, np.float32), even[::7].mean(axis=0)
    scale[len(sides) :] = 2 * np.maximum(odd[::7, len(sides) :].std(axis=0), 0.3)
    lengths, scores = np.array([len(it[1]) for it in stories]), np.array([it[2] for it in stories], np.float32)
    inputs = Inputs(np.ascontiguousarray(odd / scale), np.ascontiguousarray(even - centre))
    descend(fitted := network.layers, inputs, lengths, scores, epochs, rng)
    # The scaling goes into the weights.
    network.layers = fitted._replace(
        odd=fitted.odd / scale[:, None], direct=fitted.direct / scale, bias=fitted.bias - centre @ fitted.even
    )
    return network


def descend(
    layers: Layers, inputs: Inputs, lengths: NDArray[np.int64], scores: Floats, epochs: int, rng: np.random.Generator
) -> None:
    """AdamW on the cross-entropy, in place. The first epoch aims at the results, and the rest at TD(lambda) returns."""
    means, squares = ([np.zeros_like(it) for it in layers] for _ in range(2))
    targets, ends = np.repeat(scores, lengths), np.cumsum(lengths)
    batches, done = len(targets) // BATCH, 0
    for _ in range(epochs):
        for batch in np.array_split(rng.permutation(len(targets)), batches):
            found = slopes(layers, Inputs(inputs.odd[batch], inputs.even[batch]), targets[batch])
            done += 1
            rate = RATE * (1 - done / (epochs * batches)) * min(1, done / 50)
            for weights, slope, mean, square in zip(layers, found, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                weights -= rate * (mean / (np.sqrt(square / (1 - 0.99**done)) + 1e-8) + DECAY * weights)
        guesses = layers.run(inputs)[0]
        for back in range(2, lengths.max() + 1):
            at = ends[lengths >= back] - back
            targets[at] = (1 - LAMBDA) * guesses[at + 1] + LAMBDA * targets[at + 1]


def slopes(layers: Layers, inputs: Inputs, targets: Floats) -> Layers:
    guesses, first, second = layers.run(inputs)
    error = (guesses - targets) / len(targets)
    at_second = np.stack([error, -error])[:, :, None] * layers.out * (second > 0)
    at_first = at_second @ np.ascontiguousarray(layers.deep.T) * (first > 0)
    at_even = at_first[0] + at_first[1]
    return Layers(
        odd=inputs.odd.T @ (at_first[0] - at_first[1]),
        even=inputs.even.T @ at_even,
        bias=at_even.sum(axis=0),
        deep=first.reshape(-1, WIDTH).T @ at_second.reshape(-1, DEPTH_WIDTH),
        out=error @ (second[0] - second[1]),
        direct=error @ inputs.odd,
    )


def fit_team(games: int, epochs: int, name: str) -> tuple[str, Stored]:
    team = library(FORMAT)[name]
    network = fit(team, [play(name, number) for number in range(games)], epochs)
    print(f"Fitted {name}.", flush=True)
    return team_key(FORMAT, team), network.stored()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=4000, help="for each team")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--out", type=Path, default=OUT)
    args = parser.parse_args()
    teams = dict(in_processes(partial(fit_team, args.games, args.epochs), library(FORMAT), args.workers))
    args.out.write_bytes(msgspec.json.encode(Networks(1, teams)) + b"\n")


if __name__ == "__main__":
    main()
