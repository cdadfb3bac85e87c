"""Stand-ins for what a view hides of a Pokémon."""

from functools import cache, lru_cache
from typing import Final

from arena.engine.ability import ABILITIES
from arena.engine.body import Build, compute_stats
from arena.engine.catalog import ITEMS, MOVES, STRUGGLE
from arena.engine.formats import get_format
from arena.engine.move import Move
from arena.engine.records import SPECIES, learnsets, to_id
from arena.engine.sheet import PokemonSet, Spread
from arena_protocol.views import Stats

# Guesses at hidden stats. The two extremes bound its Speed and HP.
NEUTRAL: Final = 0
LOWEST: Final = 1
HIGHEST: Final = 2
_NATURES: Final = ["serious", "brave", "jolly"]
_EVS: Final[list[Spread]] = [(84, 84, 84, 84, 84, 84), (0, 0, 0, 0, 0, 0), (252, 252, 252, 252, 252, 252)]
_IVS: Final[list[Spread]] = [(31, 31, 31, 31, 31, 31), (0, 0, 0, 0, 0, 0), (31, 31, 31, 31, 31, 31)]


@lru_cache(maxsize=8192)
def guess_build(
    name: str,
    level: int,
    gender: str,
    moves: tuple[str, ...],
    ability: str | None,
    item: str | None,
    stats: Stats | None,
    spread: int,
) -> Build:
    """An unknown item is none, and so is an unknown ability, unless the species has only one."""
    species = to_id(name)
    if ability is None:
        abilities = possible_abilities(species)
        ability = abilities[0] if len(abilities) == 1 else ""
    sheet = PokemonSet(species, ability, moves, item or "", _NATURES[spread], _EVS[spread], _IVS[spread], level, gender)
    known_moves = [MOVES[move] for move in moves] or [STRUGGLE]  # The rules count on a Pokémon having a move.
    return Build(sheet, level, stats or compute_stats(sheet, level), ABILITIES[ability], ITEMS[sheet.item], known_moves)


@cache
def unseen_build(format_id: str) -> Build:
    """Holds the place of a Pokémon that has not appeared: even stats, and no immunity, ability or item."""
    return guess_build("Mew", get_format(format_id).level, "N", (), "", "", None, NEUTRAL)


def possible_abilities(species: str) -> list[str]:
    return [ability if ability in ABILITIES else "" for ability in SPECIES[species].abilities]


@cache
def learnable_moves(species: str) -> list[Move]:
    return [MOVES[move] for move in sorted(learnsets().get(species, frozenset())) if move in MOVES]
