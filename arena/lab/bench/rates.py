"""Wins, losses and draws, kept by seed, and the rate that they make."""

from collections.abc import Hashable, Iterable

from msgspec import Struct

from arena.lab.bench.evidence import Seed
from arena.lab.statistics import Cluster, clustered_mean
from arena.players import wilson


class Rate(Struct, frozen=True):
    """A draw is half a win. With no games, `win_rate` is `None` and the intervals are from 0 to 1.

    `interval` is Wilson's, which takes each game as independent. `paired_interval` takes each of the `seeds` as one.
    """

    wins: int
    losses: int
    draws: int
    win_rate: float | None
    interval: tuple[float, float]
    paired_interval: tuple[float, float]
    seeds: int

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws


def rate_of(scores: list[tuple[Seed, float]]) -> Rate:
    if not scores:
        return Rate(0, 0, 0, None, (0.0, 1.0), (0.0, 1.0), 0)
    values = [score for _, score in scores]
    mean, low, high, seeds = clustered_mean(by_seed(scores))
    counts = values.count(1), values.count(0), values.count(0.5)
    return Rate(*counts, mean, wilson(sum(values), len(values)), (low, high), seeds)


def by_seed(values: Iterable[tuple[Hashable, float]]) -> list[Cluster]:
    clusters: dict[Hashable, Cluster] = {}
    for seed, value in values:
        total, size = clusters.get(seed, (0.0, 0))
        clusters[seed] = total + value, size + 1
    return list(clusters.values())
