"""Seeded random teams that are legal in a format."""

from collections.abc import Collection, Sequence
from functools import cache
from random import Random
from typing import Final

from arena.engine import Team
from arena.engine.census import census
from arena.engine.formats import Format, FormatError, get_format
from arena.engine.records import ITEMS, MOVES, NATURES, SPECIES, TERA_TYPES, learnsets
from arena.engine.sheet import PokemonSet, Spread
from arena.engine.teams.allowed import form_brought, species_pool
from arena.engine.teams.spreads import BEST_IVS

_FAVOURED_ODDS: Final = 0.7
_MOST_DRAWS: Final = 10_000
# Published results rest on which teams kanto's seeds give.
_NEVER_DRAWN: Final = {"kanto": {("move", "metronome"), ("item", "boosterenergy")}}


@cache
def _playable(format_id: str, kind: str) -> frozenset[str]:
    """Of the items, only those that do something."""
    wanted = ("implemented",) if kind == "item" else ("implemented", "no effect")
    ids = frozenset(entry.id for entry in census(format_id) if entry.kind == kind and entry.coverage in wanted)
    return frozenset(id for id in ids if (kind, id) not in _NEVER_DRAWN.get(format_id, ()))


class _Options:
    """What one species may be given: its own abilities and moves, even in a format that allows any."""

    def __init__(self, species: str, rules: Format) -> None:
        record, items = SPECIES[species], _playable(rules.id, "item")
        self.moves = sorted(learnsets(rules.earlier_generations)[species] & _playable(rules.id, "move"))
        self.abilities = [id for id in record.abilities if id in _playable(rules.id, "ability")]
        self.items = [id for id in record.required_items if id in items] or _free_items(rules.id, record.number)
        has_its_item = not record.required_items or self.items[0] in record.required_items
        has_its_move = not record.required_move or record.required_move in self.moves
        self.suffice = bool(self.moves and self.abilities) and has_its_item and has_its_move


@cache
def _free_items(format_id: str, number: int) -> list[str]:
    """Those that leave a species of this number in its form."""
    forms = {id: form_brought(id) for id in _playable(format_id, "item")}
    return sorted(id for id, form in forms.items() if not form or SPECIES[form].number != number) or [""]


@cache
def _options(format_id: str) -> dict[str, _Options]:
    rules = get_format(format_id)
    return {id: options for id in species_pool(rules).values() if (options := _Options(id, rules)).suffice}


def random_team(format_id: str, rng: Random, favoured: Collection[str] = ()) -> Team:
    """Any species, abilities, moves and battle items, with an attack on each Pokémon that learns one.

    `favoured` ids are drawn far more often than the rest, and so are the species that can have them.
    Raises `FormatError`, also if the format allows too little for a team.
    """
    rules, options = get_format(format_id), _options(format_id)
    pool, known = list(options), learnsets(rules.earlier_generations)
    weights = [(1 + sum(id in known[it] or id in (it, *SPECIES[it].abilities) for id in favoured)) ** 3 for it in pool]
    chosen: dict[int, str] = {}
    for _ in range(_MOST_DRAWS if pool else 0):
        species = rng.choices(pool, weights)[0]
        chosen.setdefault(SPECIES[species].number, species)
        if len(chosen) == rules.team_size:
            break
    members = list(chosen.values())
    if not rules.species_clause:
        members = (members * rules.team_size)[: rules.team_size]
    if not members or (len(members) < rules.team_size and not rules.smaller_teams):
        raise FormatError(f"The pool and bans of {format_id} leave too few species for a team of {rules.team_size}.")
    sets: list[PokemonSet] = []
    for species in members:
        held = [it.item for it in sets if rules.item_clause]
        sets.append(_random_set(rules, species, options[species], held, rng, favoured))
    return Team(tuple(sets))


def _random_set(
    rules: Format, species: str, options: _Options, held: list[str], rng: Random, favoured: Collection[str]
) -> PokemonSet:
    def pick(among: Sequence[str]) -> str:
        liked = [option for option in among if option in favoured]
        return rng.choice(liked if liked and rng.random() < _FAVOURED_ODDS else among)

    record, learnable = SPECIES[species], options.moves
    moves = [record.required_move or pick([it for it in learnable if MOVES[it].category != "Status"] or learnable)]
    while len(moves) < min(4, len(learnable)):
        moves.append(pick([move for move in learnable if move not in moves]))
    rng.shuffle(moves)
    # Under the item clause, an item that some form needs is left to that form.
    items = [it for it in options.items if it not in held and not (rules.item_clause and it and ITEMS[it].gives_form)]
    return PokemonSet(
        species=species,
        ability=pick(options.abilities),
        moves=tuple(moves),
        item=pick(options.items if record.required_items else items or [""]),
        nature=rng.choice(list(NATURES)),
        evs=_spread(rng, range(0, 88, 4)),
        ivs=BEST_IVS if record.fixed_ivs else _spread(rng, range(16, 32)),
        level=rules.level,
        gender="" if record.gender else rng.choice("MF"),
        tera_type=(record.tera_type or rng.choice(TERA_TYPES)) if rules.tera else "",
    )


def _spread(rng: Random, values: range) -> Spread:
    hp, attack, defense, special_attack, special_defense, speed = rng.choices(values, k=6)
    return hp, attack, defense, special_attack, special_defense, speed
