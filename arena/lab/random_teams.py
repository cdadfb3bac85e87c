"""Seeded random teams that are legal in a format."""

from collections.abc import Collection, Sequence
from functools import cache
from random import Random

from arena.engine import Team
from arena.engine.census import census
from arena.engine.formats import get_format
from arena.engine.records import MOVES, NATURES, SPECIES, learnsets
from arena.engine.sheet import PokemonSet, Spread
from arena.engine.teams.legality import species_pool

_FAVOURED_ODDS = 0.7


@cache
def _playable(format_id: str, kind: str) -> frozenset[str]:
    """Of the items, only those that do something."""
    wanted = ("implemented",) if kind == "item" else ("implemented", "no effect")
    return frozenset(entry.id for entry in census(format_id) if entry.kind == kind and entry.coverage in wanted)


def random_team(format_id: str, rng: Random, favoured: Collection[str] = ()) -> Team:
    """Any species, abilities, moves and battle items, with an attack on each Pokémon that learns one.

    `favoured` ids are drawn far more often than the rest, and so are the species that can have them.
    """
    rules = get_format(format_id)
    pool = list(species_pool(rules).values())
    weights = [
        (1 + sum(id in learnsets()[species] or id in (species, *SPECIES[species].abilities) for id in favoured)) ** 3
        for species in pool
    ]
    chosen: dict[str, None] = {}
    while len(chosen) < rules.team_size:
        chosen[rng.choices(pool, weights)[0]] = None
    return Team(tuple(_random_set(format_id, species, rng, favoured) for species in chosen))


def _random_set(format_id: str, species: str, rng: Random, favoured: Collection[str]) -> PokemonSet:
    def pick(options: Sequence[str]) -> str:
        liked = [option for option in options if option in favoured]
        return rng.choice(liked if liked and rng.random() < _FAVOURED_ODDS else options)

    learnable = sorted(learnsets()[species] & _playable(format_id, "move"))
    moves = [pick([move for move in learnable if MOVES[move].category != "Status"] or learnable)]
    while len(moves) < min(4, len(learnable)):
        moves.append(pick([move for move in learnable if move not in moves]))
    rng.shuffle(moves)
    return PokemonSet(
        species=species,
        ability=pick(SPECIES[species].abilities),
        moves=tuple(moves),
        item=pick(sorted(_playable(format_id, "item"))),
        nature=rng.choice(list(NATURES)),
        evs=_spread(rng, range(0, 88, 4)),
        ivs=_spread(rng, range(16, 32)),
        level=get_format(format_id).level,
        gender="" if SPECIES[species].gender else rng.choice("MF"),
    )


def _spread(rng: Random, values: range) -> Spread:
    hp, attack, defense, special_attack, special_defense, speed = rng.choices(values, k=6)
    return hp, attack, defense, special_attack, special_defense, speed
