"""Results less their luck, as a control variate, and how much surer that makes a mean."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from math import fsum
from statistics import fmean
from typing import Final, NamedTuple

from msgspec import Struct

from arena.lab.statistics import Cluster, clustered_mean

FEWEST_SAMPLES: Final = 10  # from which a ratio of variances says anything

_PRIOR_WEIGHT: Final = 0.25  # of a coefficient of 1: the squared luck of about four pairs
_LARGEST_COEFFICIENT: Final = 1.5
_NO_VARIANCE: Final = 1e-9


class Outcome(NamedTuple):
    """One player's result and luck in a game. Games with one `sample` share their dice."""

    sample: Hashable
    score: float
    luck: float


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
    """Each score less its luck times a coefficient. Give it the games of one player against one other.

    Luck counts for less between unequal players, so the coefficient is a regression slope, drawn toward 1. Each
    sample's is fitted on all the others, which leaves it independent of the luck that it multiplies.
    """
    samples: dict[Hashable, list[Outcome]] = defaultdict(list)
    for it in outcomes:
        samples[it.sample].append(it)
    terms = {}
    for sample, games in samples.items():
        luck, score = fmean([it.luck for it in games]), fmean([it.score for it in games])
        terms[sample] = luck, score, luck * score, luck * luck
    totals, others = [fsum(column) for column in zip(*terms.values(), strict=True)], max(len(terms) - 1, 1)
    slopes = {}
    for sample, own in terms.items():
        luck, score, product, square = (total - term for total, term in zip(totals, own, strict=True))
        slope = (product - luck * score / others + _PRIOR_WEIGHT) / (square - luck * luck / others + _PRIOR_WEIGHT)
        slopes[sample] = min(max(slope, 0.0), _LARGEST_COEFFICIENT)
    return [it.score - slopes[it.sample] * it.luck for it in outcomes]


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
