"""Scores with 95% intervals. The two games of a pair share their luck, so the pair is the sample."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from math import fsum, sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

from arena.lab.pairs import Pair
from arena.lab.table import Stop

Z_95: Final = NormalDist().inv_cdf(0.975)

Cluster = tuple[float, int]  # The sum of the values that share their luck, and how many they are.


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
    return clustered_mean([(score, 1) for score in scores.values()])


def paired_difference(scores: Mapping[int, float], baseline: Mapping[int, float]) -> Estimate:
    """How much more one agent scored than another on the pairs that both finished, in one series against one foe.

    The interval is Bonett and Price's: the normal one after adding a difference of 1 and one of -1. Raises
    `ValueError` if they share no pair.
    """
    differences = [(score - baseline[number], 1) for number, score in scores.items() if number in baseline]
    return clustered_mean(differences, least=-1.0, added=1.0)


def clustered_mean(clusters: Collection[Cluster], least: float = 0.0, added: float = Z_95**2 / 2) -> Estimate:
    """The mean of values from `least` to 1, of which only those in different clusters are independent.

    The interval is the normal one with the cluster-robust variance, after adding `added` clusters of average size at
    each end of the range. Raises `ValueError` if there are no clusters.
    """
    if not clusters:
        raise ValueError("There is nothing to take the mean of.")
    total, size = fsum(total for total, _ in clusters), sum(size for _, size in clusters)
    typical = size / len(clusters)
    padded_size = size + 2 * added * typical
    centre = (total + added * typical * (least + 1)) / padded_size
    squares = fsum((total - centre * size) ** 2 for total, size in clusters)
    squares += added * typical**2 * ((least - centre) ** 2 + (1 - centre) ** 2)
    margin = Z_95 * sqrt(squares) / padded_size
    return Estimate(total / size, max(least, centre - margin), min(1.0, centre + margin), len(clusters))
