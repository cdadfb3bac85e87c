"""A seat sees its own stats, but not the training behind them."""

from functools import lru_cache

from msgspec.structs import astuple

from arena.engine.body import compute_stats
from arena.engine.records import NATURES
from arena.engine.sheet import PokemonSet, Spread
from arena_protocol.views import Stats


def as_spread(values: list[int]) -> Spread:
    return values[0], values[1], values[2], values[3], values[4], values[5]


@lru_cache(maxsize=1024)
def training_for(species: str, form: str, level: int, stats: Stats) -> tuple[str, Spread, Spread]:
    """A nature, EVs and IVs that give these stats. One that has just fainted may have lost those of its form."""
    training = _training(form or species, level, stats) or _training(species, level, stats)
    if training is None:
        raise ValueError(f"No training gives {species} the stats {stats}.")
    return training


def _training(species: str, level: int, stats: Stats) -> tuple[str, Spread, Spread] | None:
    wanted: tuple[int, ...] = astuple(stats)
    for nature in NATURES:
        if all(low <= stat <= high for low, stat, high in zip(
            _stats_at(species, level, nature, [0] * 6), wanted, _stats_at(species, level, nature, [94] * 6), strict=True
        )):  # fmt: skip
            # An IV and a quarter of the EVs add up to 0 to 94 points. Find the fewest that reach each stat.
            points = [0] * 6
            for step in (64, 32, 16, 8, 4, 2, 1):
                reached = _stats_at(species, level, nature, [min(point + step - 1, 94) for point in points])
                points = [point + step * (got < stat) for point, got, stat in zip(points, reached, wanted, strict=True)]
            if _stats_at(species, level, nature, points) == wanted:
                return (nature, *_split(points))
    return None


def _split(points: list[int]) -> tuple[Spread, Spread]:
    return as_spread([4 * max(point - 31, 0) for point in points]), as_spread([min(point, 31) for point in points])


def _stats_at(species: str, level: int, nature: str, points: list[int]) -> tuple[int, ...]:
    evs, ivs = _split(points)
    return astuple(compute_stats(PokemonSet(species, "", (), "", nature, evs, ivs), level))
