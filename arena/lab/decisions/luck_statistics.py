"""Results less their luck, as a control variate, and how much surer that makes a mean."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from math import fsum
from typing import Final, NamedTuple

import numpy as np
from msgspec import Struct

from arena.lab.statistics import Cluster, clustered_mean

FEWEST_SAMPLES: Final = 10  # from which a ratio of variances says anything

_PRIOR_WEIGHT: Final = 0.5  # the squared luck of about eight pairs
_NO_VARIANCE: Final = 1e-9


class Outcome(NamedTuple):
    """One player's result in a game, and its luck by each opinion. Games with one `sample` share their dice."""

    sample: Hashable
    score: float
    luck: Sequence[float]


class Adjusted(Struct, frozen=True):
    """A mean over the same games before and after, with 95% intervals. Being unbiased, `mean` can leave the range.

    `variance_ratio` is the adjusted mean's over the raw one's, with a sample's games taken together in both.
    `games_saved` is how many more games the raw mean needs to be as sure. Both are `None` on too few `samples`, or
    if the raw results do not vary.
    """

    games: int
    samples: int
    raw: float
    raw_interval: tuple[float, float]
    mean: float
    interval: tuple[float, float]
    variance_ratio: float | None
    games_saved: int | None


def without_luck(outcomes: Sequence[Outcome]) -> list[float]:
    """Each score less a weighted sum of its lucks. Give it the games of one player against one other.

    Which opinion is the better depends on who plays, and luck counts for less between unequal players. So the weights
    are the slopes of a ridge regression over samples, drawn toward the plain mean. Each sample's are fitted on all the
    others, which leaves them independent of the luck that they multiply.
    """
    numbers: dict[Hashable, int] = {}
    sample = np.array([numbers.setdefault(it.sample, len(numbers)) for it in outcomes])
    games = np.array([(it.score, *it.luck) for it in outcomes], dtype=float)
    means = np.stack([np.bincount(sample, column) / np.bincount(sample) for column in games.T], axis=1)
    products, sums = means[:, :, None] * means[:, None, :], means.sum(axis=0) - means
    scatter = products.sum(axis=0) - products - sums[:, :, None] * sums[:, None, :] / max(len(numbers) - 1, 1)
    opinions = games.shape[1] - 1
    weights = np.linalg.solve(
        scatter[:, 1:, 1:] + _PRIOR_WEIGHT * np.eye(opinions), scatter[:, 1:, :1] + _PRIOR_WEIGHT / opinions
    )
    adjusted: list[float] = (games[:, 0] - (weights[sample, :, 0] * games[:, 1:]).sum(axis=1)).tolist()
    return adjusted


def contrast(raw: Collection[Cluster], adjusted: Collection[Cluster], least: float = 0.0) -> Adjusted:
    """Of the same clusters of games. A raw value is from `least` to 1. Raises `ValueError` if there are none."""
    before, after = clustered_mean(raw, least), clustered_mean(adjusted, least)
    games, spreads = sum(size for _, size in raw), (_squares(raw, before.mean), _squares(adjusted, after.mean))
    ratio = spreads[1] / spreads[0] if len(raw) >= FEWEST_SAMPLES and min(spreads) > _NO_VARIANCE else None
    return Adjusted(
        games=games,
        samples=len(raw),
        raw=before.mean,
        raw_interval=(before.low, before.high),
        mean=after.mean,
        interval=(min(after.low, after.mean), max(after.high, after.mean)),
        variance_ratio=ratio,
        games_saved=None if ratio is None else max(round(games / ratio) - games, 0),
    )


def _squares(clusters: Iterable[Cluster], mean: float) -> float:
    return fsum((total - mean * size) ** 2 for total, size in clusters)
