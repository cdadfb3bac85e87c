#!/usr/bin/env python3
"""Check results with the luck taken out: that they are unbiased, that their intervals cover, and what they save.

    OPENBLAS_NUM_THREADS=1 python scripts/compiled.py scripts/luck_check.py

`heuristic` plays a copy of itself that is slower to switch, as in a benchmark: each library team against itself, and
each seed from both seats. It exits with 1 if a check fails.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean, stdev, variance
from typing import NamedTuple

from arena.engine import start
from arena.engine.teams import library
from arena.lab.bench.rates import by_seed
from arena.lab.decisions.luck import measure_luck
from arena.lab.decisions.luck_statistics import Adjusted, Outcome, contrast, without_luck
from arena.lab.game import run_game
from arena.lab.pairs import TEAM_SOURCES
from arena.lab.pool import cores, in_processes
from arena.lab.table import Deal
from arena_agents.bots.heuristic import Heuristic
from arena_protocol import Request

FORMAT = "kanto"
RUN_SIZES = (40, 200, 1000)  # games
RUNS = 1000
MOST_ERRORS = 3.0  # standard errors between the two means
LEAST_COVERAGE = 0.935  # about two standard errors of `RUNS` runs below 95%
LARGEST_RATIO = 0.5


class Stubborn(Heuristic):
    """It asks a switch to gain a tenth of an HP bar more."""

    def scores(self, request: Request) -> dict[str, float]:
        return {choice: score - 0.1 * choice.startswith("switch") for choice, score in super().scores(request).items()}


class Measured(NamedTuple):
    """A pair's games, as `heuristic` had them. `seconds` is the CPU time of measuring their luck."""

    outcomes: list[Outcome]
    is_alike: bool
    seconds: float


def measure_pair(seed: str, source: str, number: int) -> Measured:
    rng, mirrors = Random(f"{seed}:{number}"), list(library(FORMAT).values())
    teams = (mirrors[number % len(mirrors)],) * 2 if source == "mirror" else TEAM_SOURCES[source](FORMAT, rng)
    deal = Deal(FORMAT, teams, rng.getrandbits(64))
    outcomes, stories, seconds = [], [], 0.0
    for seat, agents in enumerate([(Heuristic(), Stubborn()), (Stubborn(), Heuristic())]):
        game = run_game(deal, agents)
        stories.append([step.choices for step in game.steps])
        began = time.process_time()
        if seat == 0 or stories[0] != stories[1]:
            luck = measure_luck(start(FORMAT, *teams, deal.seed)[0], stories[-1])
        seconds += time.process_time() - began
        score = game.score(seat)
        assert score is not None, game.stops
        outcomes.append(Outcome(number, score, luck.totals_of(seat)))
    return Measured(outcomes, stories[0] == stories[1], seconds)


def figures(outcomes: list[Outcome]) -> Adjusted:
    """As a report makes them."""
    samples, scores, _ = zip(*outcomes, strict=True)
    return contrast(*(by_seed(zip(samples, it, strict=True)) for it in (scores, without_luck(outcomes))))


def game_ratio(outcomes: list[Outcome]) -> float:
    return variance(without_luck(outcomes)) / variance([it.score for it in outcomes])


def coverage(pairs: list[Measured], games: int, truth: float) -> float:
    """Of the adjusted intervals of runs that are drawn from these pairs, the share that hold the true win rate."""
    rng, held = Random(games), 0
    for _ in range(RUNS):
        drawn = enumerate(rng.choices(pairs, k=games // 2))
        low, high = figures([Outcome(at, it.score, it.luck) for at, pair in drawn for it in pair.outcomes]).interval
        held += low <= truth <= high
    return held / RUNS


def checks(pairs: list[Measured]) -> Iterator[tuple[str, bool]]:
    outcomes = [it for pair in pairs for it in pair.outcomes]
    found = figures(outcomes)
    taken = by_seed((it.sample, it.score - score) for it, score in zip(outcomes, without_luck(outcomes), strict=True))
    error = stdev([total / size for total, size in taken]) / len(pairs) ** 0.5
    yield (
        f"Win rate: raw {found.raw:.2%}, adjusted {found.mean:.2%}; the gap's standard error is {error:.2%}",
        abs(found.mean - found.raw) <= MOST_ERRORS * error,
    )
    # Pairing cancels a bias toward one seat, so look for that apart.
    first = [fmean(pair.outcomes[0].luck) for pair in pairs]
    error = stdev(first) / len(first) ** 0.5
    yield f"p1's mean luck: {fmean(first):+.2%}, standard error {error:.2%}", abs(fmean(first)) <= MOST_ERRORS * error
    for size in RUN_SIZES:
        if size * 10 <= found.games:  # The raw mean stands for the truth only if it is much surer than a run's.
            share = coverage(pairs, size, found.raw)
            yield f"Coverage in runs of {size} games: {share:.1%}", share >= LEAST_COVERAGE
    ratios = {"game by game": game_ratio(outcomes), "pair by pair": found.variance_ratio or float("inf")}
    for name, ratio in ratios.items():
        yield f"Variance, adjusted over raw, {name}: {ratio:.3f}", ratio <= LARGEST_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--teams", choices=["mirror", *TEAM_SOURCES], default="mirror")
    parser.add_argument("--seed", default="check")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()
    if args.games < 100:
        parser.error("Give at least 100 games.")
    pairs = list(in_processes(partial(measure_pair, args.seed, args.teams), range(args.games // 2), args.workers))
    alike = sum(pair.is_alike for pair in pairs)
    print(f"{2 * len(pairs):,} games. In {alike / len(pairs):.0%} of the pairs, both went the same way.")
    print(f"Luck took {1000 * sum(pair.seconds for pair in pairs) / (2 * len(pairs) - alike):.1f} ms of CPU a game.")
    results = list(checks(pairs))
    for line, passed in results:
        print("ok    " if passed else "FAILED", line)
    sys.exit(not all(passed for _, passed in results))


if __name__ == "__main__":
    main()
