"""Simulates how often the reports' intervals cover the truth, and the sequential test errs. See docs/reports.md."""

import argparse
from collections import Counter
from itertools import combinations, count
from random import Random
from statistics import fmean

from arena.lab.bradley_terry import Meeting, bradley_terry
from arena.lab.differences import difference
from arena.lab.sequential import SequentialTest
from arena.lab.statistics import clustered_mean
from arena.players import wilson


def games_on_a_seed(rng: Random, rate: float, games: int, shared: float) -> list[float]:
    """Each is won at `rate`. With probability `shared`, the seed's luck decides them all."""
    if rng.random() < shared:
        return [float(rng.random() < rate)] * games
    return [float(rng.random() < rate) for _ in range(games)]


def rate_coverage(trials: int, rate: float, seeds: int, games: int, shared: float) -> tuple[float, float]:
    """Of Wilson's interval, and of the paired one."""
    rng, plain, paired = Random(1), 0, 0
    for _ in range(trials):
        clusters = [(sum(games_on_a_seed(rng, rate, games, shared)), games) for _ in range(seeds)]
        low, high = wilson(sum(total for total, _ in clusters), seeds * games)
        estimate = clustered_mean(clusters)
        plain += low <= rate <= high
        paired += estimate.low <= rate <= estimate.high
    return plain / trials, paired / trials


def difference_coverage(trials: int, rates: tuple[float, float], seeds: int) -> tuple[float, float, float]:
    """Of the bootstrap's interval and of the guard's, and how often the verdict names an arm."""
    rng, truth, bootstrap, guard, told = Random(2), rates[0] - rates[1], 0, 0, 0
    for _ in range(trials):
        arms = [[sum(games_on_a_seed(rng, rate, 2, 0.3)) for _ in range(seeds)] for rate in rates]
        found = difference([(first - second, 2) for first, second in zip(*arms, strict=True)])
        bootstrap += found.interval[0] - 1e-9 <= truth <= found.interval[1] + 1e-9
        guard += found.guard_interval[0] <= truth <= found.guard_interval[1]
        told += found.verdict != "cannot tell"
    return bootstrap / trials, guard / trials, told / trials


def rating_coverage(trials: int, ratings: tuple[int, ...], seeds: int) -> float:
    rng, covered = Random(3), 0
    for _ in range(trials):
        meetings = [
            Meeting(str(first), str(second), score, seed)
            for first, second in combinations(ratings, 2)
            for seed in range(seeds)
            for score in games_on_a_seed(rng, 1 / (1 + 10 ** ((second - first) / 400)), 2, 0.3)
        ]
        found = bradley_terry(meetings)
        zero = fmean(int(it.id) for it in found if it.anchor)
        for it in found:
            (low, high), truth = it.interval, int(it.id) - zero
            covered += (low is None or low <= truth) and (high is None or truth <= high)
    return covered / trials / len(ratings)


def sequential_outcomes(trials: int, rate: float, margin: float, drawn: float) -> tuple[dict[str, float], float]:
    """The share of each decision, and the mean number of pairs. A share `drawn` of pairs is split whatever happens."""
    rng, decisions, pairs = Random(4), Counter[str](), 0
    otherwise = 0.5 + (rate - 0.5) / (1 - drawn)
    for _ in range(trials):
        test = SequentialTest(margin)
        scores = (0.5 if rng.random() < drawn else fmean(games_on_a_seed(rng, otherwise, 2, 0.3)) for _ in count())
        decisions[str(test.extend(scores))] += 1
        pairs += test.pairs
    return {name: decisions[name] / trials for name in ("better", "worse", "close")}, pairs / trials


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=4000)
    trials = parser.parse_args().trials
    sizes = (5, 20, 120, 500)
    print(f"Coverage on {sizes} seeds")
    for rate, games, shared in ((0.5, 2, 0.0), (0.5, 6, 0.3), (0.8, 2, 0.3), (0.98, 2, 0.3)):
        found = [rate_coverage(trials, rate, seeds, games, shared) for seeds in sizes]
        for name, shares in zip(("Wilson", "paired"), zip(*found, strict=True), strict=True):
            print(f"{name}, rate {rate}, {games} games a seed, {shared} shared:", *(f"{it:.1%}" for it in shares))
    for rates in ((0.5, 0.5), (0.98, 0.9)):
        both = [difference_coverage(trials // 2, rates, seeds) for seeds in sizes]
        for name, shares in zip(("bootstrap", "guard", "told apart"), zip(*both, strict=True), strict=True):
            print(f"{name}, rates {rates}:", *(f"{it:.1%}" for it in shares))
    for ratings in ((0, 50, 100, 200), (0, 700, 800, 1000)):
        print(f"ratings {ratings}:", *(f"{rating_coverage(trials // 2, ratings, seeds):.1%}" for seeds in sizes))
    for margin, drawn in ((0.05, 0.0), (0.05, 0.85), (0.2, 0.0), (0.45, 0.0)):
        for rate in (0.5, 0.5 + margin):
            decisions, pairs = sequential_outcomes(trials // 2, rate, margin, drawn)
            shares_text = ", ".join(f"{name} {share:.1%}" for name, share in decisions.items())
            print(f"sequential, margin {margin}, {drawn} split, rate {rate:.2f}: {shares_text}; {pairs:.0f} pairs")


if __name__ == "__main__":
    main()
