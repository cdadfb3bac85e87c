"""What the judges that try each choice in sampled states have in common."""

from abc import abstractmethod
from math import fsum, sqrt
from typing import Final

from arena.engine import State
from arena_agents.bots.looking import LooksAhead, UnforeseenError
from arena_protocol import Request

_STANDARD_ERRORS: Final = 2.0


class SamplingJudge(LooksAhead):
    def __init__(self, samples: int, seed: int | None) -> None:
        super().__init__(seed)
        self.samples = samples

    @abstractmethod
    def _try_each(self, state: State, side: int) -> list[float]:
        """The value of each legal choice in this state, all on the same dice."""

    def scores(self, request: Request) -> dict[str, float]:
        """Empty if no sampled state fits the request."""
        try:
            return super().scores(request)
        except UnforeseenError:
            return {}

    def _values(self, request: Request, side: int) -> list[float]:
        self.observe(request)
        return level_with_best([self._try_each(self._sample(request, side), side) for _ in range(self.samples)])


def level_with_best(by_sample: list[list[float]]) -> list[float]:
    """Each choice's mean, or the best mean if the samples cannot tell the two apart.

    The highest of several noisy means is too high, so without this even equal choices would have regret.
    """
    count = len(by_sample)
    best = max(zip(*by_sample, strict=True), key=fsum)
    top, scores = fsum(best) / count, []
    for values in zip(*by_sample, strict=True):
        gaps = [high - value for high, value in zip(best, values, strict=True)]
        gap = fsum(gaps) / count
        error = sqrt(fsum([(it - gap) ** 2 for it in gaps]) / (count - 1) / count)
        scores.append(top - gap if gap > _STANDARD_ERRORS * error else top)
    return scores
