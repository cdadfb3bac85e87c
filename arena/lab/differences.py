"""What paired differences show: their mean, its bootstrap interval, and whether the two arms can be told apart."""

from collections import Counter
from collections.abc import Collection
from math import ceil, fsum
from statistics import NormalDist
from typing import Final, Literal

import numpy as np
from msgspec import Struct

from arena.lab.statistics import Z_95, Cluster, clustered_mean

RESAMPLES: Final = 10_000
POWER: Final = 0.8
SMALL_DIFFERENCE: Final = 0.05

_BATCH: Final = 100


class Difference(Struct, frozen=True):
    """The first arm's mean score less the second's.

    `interval` is the bootstrap's, which is too narrow on few seeds, and has no width if they all agree. So `verdict`
    names an arm only if `guard_interval`, from `clustered_mean`, leaves out zero as well. Otherwise `seeds_needed` is
    about how many seeds in all would show a true difference of `needed_for` four times in five.
    """

    mean: float
    interval: tuple[float, float]
    guard_interval: tuple[float, float]
    seeds: int
    verdict: Literal["better", "worse", "cannot tell"]
    seeds_needed: int | None = None
    needed_for: float | None = None


def difference(clusters: Collection[Cluster]) -> Difference:
    """Each cluster has one seed's differences, each from -1 to 1. Raises `ValueError` if there are none."""
    mean, low, high, seeds = clustered_mean(clusters, least=-1.0)
    interval = bootstrap_interval(clusters)
    if min(low, interval[0]) > 0 or max(high, interval[1]) < 0:
        return Difference(mean, interval, (low, high), seeds, "better" if mean > 0 else "worse")
    target = abs(mean) if abs(mean) >= 0.005 else SMALL_DIFFERENCE
    return Difference(mean, interval, (low, high), seeds, "cannot tell", _seeds_needed(clusters, mean, target), target)


def bootstrap_interval(clusters: Collection[Cluster]) -> tuple[float, float]:
    """The 95% percentile interval of the mean, resampling whole clusters. Their order does not change it."""
    kinds = sorted(Counter(clusters).items())
    values = np.array([cluster for cluster, _ in kinds], dtype=float)
    shares = np.array([count for _, count in kinds]) / len(clusters)
    # NumPy keeps RandomState's stream the same in every release, and not Generator's.
    dice = np.random.RandomState(0)
    # A resample is only how often each kind of cluster was drawn, so many seeds cost no more than few.
    sums = np.concatenate(
        [dice.multinomial(len(clusters), shares, _BATCH) @ values for _ in range(RESAMPLES // _BATCH)]
    )
    low, high = np.quantile(sums[:, 0] / sums[:, 1], (0.025, 0.975))
    return float(low), float(high)


def _seeds_needed(clusters: Collection[Cluster], mean: float, target: float) -> int:
    """The least n at which the guard interval clears zero with probability `POWER`, by the normal approximation."""
    seeds, size = len(clusters), sum(size for _, size in clusters)
    squares = fsum((total - mean * size) ** 2 for total, size in clusters) * (seeds / size) ** 2
    variance = (squares + 1) / (seeds + 1)  # One widest difference is added, as a few like seeds show no variance.
    z_power = NormalDist().inv_cdf(POWER)
    needed = max(seeds + 1, ceil((Z_95 + z_power) ** 2 * variance / target**2))
    while needed * target < Z_95 * (needed * variance + Z_95**2) ** 0.5 + z_power * (needed * variance) ** 0.5:
        needed += 1
    return needed
