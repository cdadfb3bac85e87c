"""How far a run has got, and how long the rest will take."""

from collections import Counter
from collections.abc import Hashable
from datetime import timedelta

from arena.lab.runs.spending import Spend


class Progress:
    """Work is in queues that run side by side at their own speeds, so the slowest sets the time left.

    `kept` is what earlier runs finished. `outcomes` counts this one's, by whatever words the lane has for them.
    """

    def __init__(self, noun: str, kept: int) -> None:
        self.noun = noun
        self.kept = kept
        self.outcomes: Counter[str] = Counter()
        self.left: Counter[Hashable] = Counter()
        self._ended: Counter[Hashable] = Counter()

    def advance(self, queue: Hashable, outcome: str) -> None:
        self.left[queue] -= 1
        self._ended[queue] += 1
        self.outcomes[outcome] += 1

    def seconds_left(self, elapsed: float) -> float | None:
        """`None` until each queue with work in it has finished some."""
        if not all(self._ended[queue] for queue in +self.left):
            return None
        return max((elapsed * left / self._ended[queue] for queue, left in (+self.left).items()), default=0.0)

    def line(self, elapsed: float, spend: Spend) -> str:
        done = self.kept + self.outcomes.total()
        parts = [f"{done:,} of {done + self.left.total():,} {self.noun}"]
        parts += [f"{count:,} {outcome}" for outcome, count in self.outcomes.items()]
        seconds = self.seconds_left(elapsed)
        parts.append("time left not yet known" if seconds is None else f"{timedelta(seconds=round(seconds))} left")
        return ", ".join([*parts, *filter(None, [describe_spend(spend)])])


def describe_spend(spend: Spend) -> str:
    amounts = [f"${spend.dollars:,.4f}"] * bool(spend.dollars) + [f"{spend.tokens:,} tokens"] * bool(spend.tokens)
    return f"{' and '.join(amounts)} spent" if amounts else ""
