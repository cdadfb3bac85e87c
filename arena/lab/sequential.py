"""A sequential test on pairs of games: look after every pair, and stop once it is decided."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log, log1p
from typing import Final, Literal

Decided = Literal["better", "worse", "close"]

_HALVINGS: Final = 24


class SequentialTest:
    """Is the first entrant's mean score above a half, below it, or closer to it than `margin`?

    Two generalized sequential probability ratio tests, of 0.5 against 0.5 ± `margin`, joined as Sobel and Wald join
    them. Equal entrants are told apart with probability about `alpha`, and a lead of `margin` is missed with
    probability about `beta`. Add pairs in the plan's order: the order of finishing favours short games.
    """

    def __init__(self, margin: float = 0.05, alpha: float = 0.05, beta: float = 0.05) -> None:
        if not all(0 < value < 0.5 for value in (margin, alpha, beta)):
            raise ValueError("A sequential test's margin, alpha and beta must each be above 0 and below 0.5.")
        self.margin = margin
        # The wider of Wald's two pairs of bounds, as the likelihood is itself fitted.
        self.bounds = log(beta), -log(alpha / 2)
        self.pairs = 0
        self.decision: Decided | None = None
        self._scores: Counter[float] = Counter()
        self._open: dict[Decided, float] = {"better": 0.5 + margin, "worse": 0.5 - margin}

    def add(self, score: float) -> Decided | None:
        """`score` is the first entrant's mean over a pair, from 0 to 1. Pairs after the decision change nothing."""
        if self.decision is None:
            self.pairs += 1
            self._scores[score] += 1
            against_even = evidence_against(self._scores, 0.5)
            for claim, mean in list(self._open.items()):
                ratio = against_even - evidence_against(self._scores, mean)
                if ratio >= self.bounds[1]:
                    self.decision = claim
                elif ratio <= self.bounds[0]:
                    del self._open[claim]
            if not self._open:
                self.decision = "close"
        return self.decision

    def extend(self, scores: Iterable[float]) -> Decided | None:
        """Takes no more of `scores` than it needs."""
        for score in scores:
            if self.add(score):
                break
        return self.decision


def evidence_against(counts: Mapping[float, int], mean: float) -> float:
    """How far the log-likelihood of these scores falls when their distribution on 0 to 1 must have this mean.

    It is the dual of Owen's empirical likelihood, with weight allowed on 0 and 1 even if neither was seen. A normal
    approximation would stop at once on a few like scores, whose variance is zero.
    """
    gaps = [(score - mean, count) for score, count in counts.items()]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        if sum([count * gap / (1 + tilt * gap) for gap, count in gaps]) > 0:
            low = tilt
        else:
            high = tilt
    return sum(count * log1p(tilt * gap) for gap, count in gaps)
