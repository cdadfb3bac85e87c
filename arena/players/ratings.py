"""Elo ratings, and the uncertainty of a win rate."""

from math import log, sqrt
from typing import Final, NamedTuple

START_RATING: Final = 1500.0
K_FACTOR: Final = 32

_Z_95: Final = 1.959963984540054


class Rated(NamedTuple):
    rating: float
    verified: bool


def after_game(player: Rated, opponent: Rated, score: float) -> float:
    """`player`'s Elo rating after scoring 1, 0.5 or 0.

    Anyone can rig the rating of an unverified name, so to a verified player it counts as `START_RATING`.
    """
    strength = START_RATING if player.verified and not opponent.verified else opponent.rating
    expected: float = 1 / (1 + 10 ** ((strength - player.rating) / 400))
    return player.rating + K_FACTOR * (score - expected)


def rating_margin(games: int) -> float:
    """A 95% margin, from the standard error of that many even games and the jitter that Elo's own steps never lose."""
    scale = 400 / log(10)
    return _Z_95 * sqrt(4 * scale**2 / games + K_FACTOR * scale / 2)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate. With no trials it is (0, 1)."""
    square = _Z_95**2
    spread = _Z_95 * sqrt(successes * (trials - successes) / max(trials, 1) + square / 4)
    low, high = ((successes + square / 2 + sign * spread) / (trials + square) for sign in (-1, 1))
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high
