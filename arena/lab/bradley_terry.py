"""Bradley-Terry ratings on the Elo scale, with intervals that take the seed as the sample."""

from collections.abc import Hashable, Iterable, Sequence
from math import log
from typing import Final, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from arena.lab.statistics import Z_95

ELO: Final = 400 / log(10)

_Floats = NDArray[np.float64]


class Meeting(NamedTuple):
    """A game and the first player's score in it. Games in one `cluster` share their luck."""

    first: str
    second: str
    score: float
    cluster: Hashable


class Rating(Struct, frozen=True):
    """Ratings compare only within a `group`: the players that games connect.

    Zero is the mean of the group's `anchors`, the largest set in which each has taken points from each, directly or
    through others. An end of `interval` is `None` where the games set no bound, as for a player who never lost.
    """

    id: str
    rating: float
    interval: tuple[float | None, float | None]
    group: int
    anchor: bool


def bradley_terry(meetings: Sequence[Meeting]) -> list[Rating]:
    """By group, then best first. About one drawn game is added for each player, which keeps every rating finite."""
    if not meetings:
        return []
    names = sorted({name for meeting in meetings for name in meeting[:2]})
    numbers = {name: number for number, name in enumerate(names)}
    first, second = np.array([(numbers[meeting.first], numbers[meeting.second]) for meeting in meetings]).T
    scores = np.array([meeting.score for meeting in meetings], dtype=float)
    points = np.zeros((len(names), len(names)))
    np.add.at(points, (first, second), scores)
    np.add.at(points, (second, first), 1 - scores)

    met = points + points.T > 0
    foes = met.sum(axis=1)
    added = met / (foes[:, None] + foes[None, :])
    strengths = _fit(points + added)
    chances = _chances(strengths)
    information = _information(points + added, chances)

    clusters = _numbered(meeting.cluster for meeting in meetings)
    surprises = np.zeros((clusters.max() + 1, len(names)))
    np.add.at(surprises, (clusters, first), scores - chances[first, second])
    np.add.at(surprises, (clusters, second), chances[first, second] - scores)
    # Few seeds, or a clean sweep, show too little variance. So the added draws count as half won and half lost, and
    # about four seeds are added that vary as the model says.
    spread = surprises.T @ surprises + _laplacian(added * (chances**2 + chances.T**2))
    spread += information * Z_95**2 / len(surprises)
    inverse = np.linalg.pinv(information, rcond=1e-12, hermitian=True)
    return _ratings(names, strengths, inverse @ spread @ inverse, points)


def _ratings(names: list[str], strengths: _Floats, covariance: _Floats, points: _Floats) -> list[Rating]:
    connected, scored_on = _reachable(points + points.T > 0), _reachable(points > 0)
    mutual = scored_on & scored_on.T
    ratings = []
    for group, leader in enumerate(np.unique(connected.argmax(axis=1)), 1):
        members = np.flatnonzero(connected[leader])
        anchor = max(members, key=lambda member: (mutual[member].sum(), -strengths[member]))
        for member in members:
            contrast = (np.arange(len(names)) == member) - mutual[anchor] / mutual[anchor].sum()
            rating = round(float(ELO * contrast @ strengths), 6) + 0.0
            margin = Z_95 * ELO * max(0.0, float(contrast @ covariance @ contrast)) ** 0.5
            low = round(rating - margin, 6) if scored_on[member, anchor] else None
            high = round(rating + margin, 6) if scored_on[anchor, member] else None
            ratings.append(Rating(names[member], rating, (low, high), group, bool(mutual[anchor, member])))
    return sorted(ratings, key=lambda it: (it.group, -it.rating))


def _fit(points: _Floats) -> _Floats:
    """Newton's method, in steps short enough not to overshoot on lopsided results."""
    strengths: _Floats = np.zeros(len(points))
    for _ in range(200):
        chances = _chances(strengths)
        slope = (points - (points + points.T) * chances).sum(axis=1)
        step = np.linalg.lstsq(_information(points, chances), slope, rcond=1e-12)[0]
        longest = np.abs(step).max()
        strengths = strengths + step / max(1.0, longest)
        if longest < 1e-9:
            break
    return strengths


def _chances(strengths: _Floats) -> _Floats:
    return np.asarray(1 / (1 + np.exp(strengths[None, :] - strengths[:, None])))


def _information(points: _Floats, chances: _Floats) -> _Floats:
    return _laplacian((points + points.T) * chances * chances.T)


def _laplacian(weights: _Floats) -> _Floats:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


def _reachable(edges: NDArray[np.bool_]) -> NDArray[np.bool_]:
    reach = edges | np.eye(len(edges), dtype=bool)
    for _ in range(len(edges).bit_length()):
        reach = reach @ reach
    return reach


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.int_]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
