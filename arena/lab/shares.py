"""How many of how many, as the exam, the tasks and tool selection report it."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from arena.lab.runs.document import Figure
from arena.lab.statistics import clustered_mean
from arena.players import wilson


class Share(Struct, frozen=True):
    """With a 95% interval. If `of` is 0, `rate` is `None` and the interval is from 0 to 1."""

    count: int
    of: int
    rate: float | None
    interval: tuple[float, float]

    def figure(self, style: str = "{:.1%}") -> Figure | None:
        return None if self.rate is None else Figure(self.rate, self.interval, style)

    def in_words(self) -> str | None:
        return f"{self.count:,} of {self.of:,}" if self.of else None


def wilson_share(trials: Iterable[bool]) -> Share:
    results = list(trials)
    count, of = sum(results), len(results)
    return Share(count, of, count / of if of else None, wilson(count, of))


def clustered_share(clusters: Collection[tuple[int, int]]) -> Share:
    """From each cluster's count and size, where only trials in different clusters are independent."""
    if not clusters:
        return wilson_share(())
    counts, sizes = zip(*clusters, strict=True)
    estimate = clustered_mean(clusters)
    return Share(sum(counts), sum(sizes), estimate.mean, (estimate.low, estimate.high))
