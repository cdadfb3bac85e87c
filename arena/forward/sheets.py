"""Team sheets for a sampled state. A seat sees its own stats, but not the training behind them."""

from functools import lru_cache

from msgspec.structs import astuple

from arena.engine.ability import ABILITIES
from arena.engine.body import Build, compute_stats
from arena.engine.catalog import ITEMS, MOVES
from arena.engine.records import NATURES
from arena.engine.sheet import PokemonSet, Spread
from arena.forward.notes import Facts
from arena_protocol.views import PokemonView, Stats


@lru_cache(maxsize=8192)
def build_of(sheet: PokemonSet) -> Build:
    moves = [MOVES[move] for move in sheet.moves]
    return Build(
        sheet, sheet.level, compute_stats(sheet, sheet.level), ABILITIES[sheet.ability], ITEMS[sheet.item], moves
    )


def own_build(facts: Facts, seen: PokemonView, stats: Stats) -> Build:
    nature, evs, ivs = _training(facts.species, facts.level, stats)
    # In the order of the view, which is the order of the legal choices.
    shown = [move.id if move.id in facts.moves else "mimic" for move in seen.moves]
    moves = (facts.moves or ("transform",)) if seen.transformed else tuple(shown)
    ability, item, nickname = facts.ability or "", facts.item or "", seen.nickname or ""
    return build_of(
        PokemonSet(facts.species, ability, moves, item, nature, evs, ivs, facts.level, facts.gender, nickname)
    )


def as_spread(values: list[int]) -> Spread:
    return values[0], values[1], values[2], values[3], values[4], values[5]


@lru_cache(maxsize=1024)
def _training(species: str, level: int, stats: Stats) -> tuple[str, Spread, Spread]:
    """A nature, EVs and IVs that give these stats."""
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
    raise ValueError(f"No training gives {species} the stats {stats}.")


def _split(points: list[int]) -> tuple[Spread, Spread]:
    return as_spread([4 * max(point - 31, 0) for point in points]), as_spread([min(point, 31) for point in points])


def _stats_at(species: str, level: int, nature: str, points: list[int]) -> tuple[int, ...]:
    evs, ivs = _split(points)
    return astuple(compute_stats(PokemonSet(species, "", (), "", nature, evs, ivs), level))
