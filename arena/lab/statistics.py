"""Scores with 95% intervals. The two games of a pair share their luck, so the pair is the sample."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Final, NamedTuple

from arena.lab.pairs import Pair
from arena.lab.table import Stop

_Z_95: Final = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    pairs: int


class Tally:
    """The first agent's results. `scores` has its mean score in each pair, by number, whose games both had a result."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self.scores: dict[int, float] = {}
        self.outcomes: Counter[str] = Counter()
        self.faults: list[Stop] = []
        self.fallbacks = [0, 0]  # by agent, as are the next two
        self.choices = [0, 0]
        self.seconds = [0.0, 0.0]
        for pair in pairs:
            self.add(pair)

    def add(self, pair: Pair) -> None:
        first, second = pair.scores
        if first is not None and second is not None:
            self.scores[pair.number] = (first + second) / 2
        self.outcomes.update({1: "wins", 0.5: "draws", 0: "losses", None: "unfinished"}[it] for it in (first, second))
        for swapped, game in enumerate(pair.games):
            self.faults += game.faults
            for side in (0, 1):
                choosers = [step.choosers[side] for step in game.steps]
                self.choices[side ^ swapped] += len(choosers) - choosers.count(None)
                self.fallbacks[side ^ swapped] += choosers.count("fallback")
                self.seconds[side ^ swapped] += game.seconds[side]


def mean_score(scores: Mapping[int, float]) -> Estimate:
    """The mean of pairs' scores, each from 0 to 1. Raises `ValueError` if there are none.

    The interval is Agresti and Coull's, with the sample's own variance: the normal one after adding about two lost
    pairs and two won. It so keeps a width when every pair went the same way.
    """
    return _estimate(list(scores.values()), 0.0, 1.0, _Z_95**2 / 2)


def paired_difference(scores: Mapping[int, float], baseline: Mapping[int, float]) -> Estimate:
    """How much more one agent scored than another on the pairs that both finished, in one series against one foe.

    The interval is Bonett and Price's: the normal one after adding a difference of 1 and one of -1. Raises
    `ValueError` if they share no pair.
    """
    return _estimate([score - baseline[number] for number, score in scores.items() if number in baseline], -1.0, 1.0, 1)


def _estimate(sample: Sequence[float], least: float, most: float, added: float) -> Estimate:
    mean = fmean(sample)
    values, weights = [*sample, least, most], [*[1.0] * len(sample), added, added]
    centre = fmean(values, weights)
    margin = _Z_95 * sqrt(fmean([(value - centre) ** 2 for value in values], weights) / sum(weights))
    return Estimate(mean, max(least, centre - margin), min(most, centre + margin), len(sample))
