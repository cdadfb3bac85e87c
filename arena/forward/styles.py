"""The prior over teams: a format's library teams, teams built to win, and any legal team at all."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from functools import cache
from itertools import accumulate
from math import prod, sqrt
from random import Random
from typing import Final, final

from msgspec.structs import replace

from arena.analysis.guesses import learnable_moves, possible_abilities
from arena.engine.catalog import ITEMS
from arena.engine.formats import get_format
from arena.engine.move import PHYSICAL, STATUS, Move
from arena.engine.records import ITEMS as ITEM_RECORDS
from arena.engine.records import NATURES, SPECIES
from arena.engine.sheet import PokemonSet, Spread
from arena.engine.teams.builtin import library
from arena.engine.teams.legality import species_pool
from arena.forward.notes import Facts
from arena.forward.sheets import as_spread

_LIBRARY_ODDS: Final = 0.4  # shared among its teams
_TRAINED_ODDS: Final = 0.4
_ARBITRARY_ODDS: Final = 0.2
_ALIKE: Final = 0.9  # the odds that both teams of a battle were made in the same way
_UNHEARD_OF: Final = 1e-4  # the odds of what a format does not allow: a battle in process need not be legal
_PERFECT: Final[Spread] = (31, 31, 31, 31, 31, 31)


@final
class Lottery:
    """Ids with weights."""

    def __init__(self, weights: dict[str, float]) -> None:
        self._weights = weights
        self._ids = list(weights)
        self._sums = list(accumulate(weights.values()))

    def __len__(self) -> int:
        return len(self._ids)

    def odds(self, id: str) -> float:
        return self._weights[id] / self._sums[-1] if id in self._weights else _UNHEARD_OF

    def draw(self, rng: Random) -> str:
        return self._ids[bisect(self._sums, rng.random() * self._sums[-1], 0, len(self._ids) - 1)]


class Style:
    """One way in which a team may have been made, and the odds of that way before anything is seen."""

    def __init__(self, odds: float, level: int) -> None:
        self.odds = odds
        self.level = level

    def odds_of(self, facts: Facts) -> float:
        """That such a team's Pokémon would show these facts."""
        raise NotImplementedError

    def guesses(self, facts: Facts, count: int, rng: Random) -> list[PokemonSet]:
        """Up to `count` sets with the known ability and item. Their moves are for `with_moves` to settle."""
        raise NotImplementedError

    def with_moves(
        self, sheet: PokemonSet, known: tuple[str, ...], doubts: dict[str, float], rng: Random
    ) -> PokemonSet:
        """`doubts` are factors below 1 on the odds of moves."""
        return sheet

    def unseen(self, taken: list[str], rng: Random) -> PokemonSet:
        """A teammate that is none of these species."""
        raise NotImplementedError


@final
class Known(Style):
    """One particular team, in any order."""

    def __init__(self, odds: float, level: int, sets: tuple[PokemonSet, ...]) -> None:
        super().__init__(odds, level)
        self.sets = {sheet.species: replace(sheet, level=sheet.level or level, nickname="") for sheet in sets}

    def odds_of(self, facts: Facts) -> float:
        sheet = self.sets.get(facts.species)
        if sheet is None or sheet.level != facts.level or any(move not in sheet.moves for move in facts.moves):
            return 0.0
        if facts.ability not in (None, sheet.ability) or facts.item not in (None, sheet.item):
            return 0.0
        return 0.25 ** len(facts.moves) / len(self.sets)

    def guesses(self, facts: Facts, count: int, rng: Random) -> list[PokemonSet]:
        return [replace(self.sets[facts.species], gender=facts.gender)]

    def unseen(self, taken: list[str], rng: Random) -> PokemonSet:
        return next(sheet for species, sheet in self.sets.items() if species not in taken)


class Drawn(Style):
    """Each part of each set is drawn on its own."""

    def __init__(self, odds: float, level: int, species: Lottery, items: Lottery) -> None:
        super().__init__(odds, level)
        self.species = species
        self.items = items
        self._moves: dict[str, Lottery] = {}
        self._abilities: dict[str, Lottery] = {}

    def move_weight(self, species: str, move: Move) -> float:
        return 1.0

    def ability_weight(self, ability: str) -> float:
        return 1.0

    def training(self, species: str, rng: Random) -> tuple[str, Spread, Spread]:
        """A nature, EVs and IVs."""
        raise NotImplementedError

    def moves(self, species: str) -> Lottery:
        if species not in self._moves:
            weights = {move.id: self.move_weight(species, move) for move in learnable_moves(species)}
            self._moves[species] = Lottery(weights or {"tackle": 1.0})
        return self._moves[species]

    def abilities(self, species: str) -> Lottery:
        if species not in self._abilities:
            self._abilities[species] = Lottery({id: self.ability_weight(id) for id in possible_abilities(species)})
        return self._abilities[species]

    def odds_of_use(self, species: str, move: str) -> float:
        return self.moves(species).odds(move)

    def odds_of(self, facts: Facts) -> float:
        odds = self.species.odds(facts.species)
        for move in facts.moves:
            odds *= self.odds_of_use(facts.species, move)
        if facts.ability is not None:
            odds *= self.abilities(facts.species).odds(facts.ability)
        return odds if facts.item is None else odds * self.items.odds(facts.item)

    def guesses(self, facts: Facts, count: int, rng: Random) -> list[PokemonSet]:
        return [self._guess(facts, rng) for _ in range(count)]

    def _guess(self, facts: Facts, rng: Random) -> PokemonSet:
        ability = self.abilities(facts.species).draw(rng) if facts.ability is None else facts.ability
        item = self.items.draw(rng) if facts.item is None else facts.item
        nature, evs, ivs = self.training(facts.species, rng)
        return PokemonSet(facts.species, ability, (), item, nature, evs, ivs, facts.level, facts.gender)

    def with_moves(
        self, sheet: PokemonSet, known: tuple[str, ...], doubts: dict[str, float], rng: Random
    ) -> PokemonSet:
        lottery, moves = self.moves(sheet.species), list(known)
        while len(moves) < min(4, len(lottery)):
            if (move := lottery.draw(rng)) not in moves and (move not in doubts or rng.random() < doubts[move]):
                moves.append(move)
        return replace(sheet, moves=tuple(moves))

    def unseen(self, taken: list[str], rng: Random) -> PokemonSet:
        while (species := self.species.draw(rng)) in taken:
            pass
        gender = SPECIES[species].gender or rng.choice("MF")
        return self.with_moves(self._guess(Facts(species, self.level, gender, None, None, ()), rng), (), {}, rng)


@final
class Arbitrary(Drawn):
    def __init__(self, odds: float, level: int, species: Lottery, items: Lottery, taste: Drawn) -> None:
        super().__init__(odds, level, species, items)
        self._taste = taste

    def odds_of_use(self, species: str, move: str) -> float:
        """Whatever moves it has, the good ones are those that get used."""
        return (self.moves(species).odds(move) + self._taste.odds_of_use(species, move)) / 2

    def training(self, species: str, rng: Random) -> tuple[str, Spread, Spread]:
        evs = as_spread([int(rng.random() * 85) for _ in range(6)])
        ivs = _PERFECT if rng.random() < 0.5 else as_spread([int(rng.random() * 32) for _ in range(6)])
        return rng.choice(list(NATURES)), evs, ivs


@final
class Trained(Drawn):
    """Strong species with strong attacks, and the moves, items and abilities that the library's teams like."""

    def __init__(self, odds: float, level: int, species: Lottery, items: Lottery, sets: list[PokemonSet]) -> None:
        super().__init__(odds, level, species, items)
        self._uses = Counter([id for sheet in sets for id in (*sheet.moves, sheet.ability)])
        self._pairs = {(sheet.species, move) for sheet in sets for move in sheet.moves}

    def move_weight(self, species: str, move: Move) -> float:
        record = SPECIES[species]
        weight = 0.05 + sqrt(self._uses[move.id]) + (6.0 if (species, move.id) in self._pairs else 0.0)
        if move.category == STATUS:
            return weight
        attack, special_attack = record.base_stats[1], record.base_stats[3]
        fit = (attack if move.category == PHYSICAL else special_attack) / max(attack, special_attack)
        if not move.record.special and move.power >= 70:
            weight += 0.5
        return weight * fit**4 * (4.0 if move.type.name in record.types else 1.0)

    def ability_weight(self, ability: str) -> float:
        return 1.0 + self._uses[ability]

    def training(self, species: str, rng: Random) -> tuple[str, Spread, Spread]:
        base = SPECIES[species].base_stats
        is_physical = rng.random() < base[1] ** 6 / (base[1] ** 6 + base[3] ** 6)
        attack, role = 1 if is_physical else 3, rng.random()
        if role < 0.55:
            full, raised = (attack, 5), 5 if role < 0.35 else attack
        else:
            raised = attack if role < 0.72 else 2 if role < 0.87 else 4
            full = (0, raised)
        evs = as_spread([252 if stat in full else 0 for stat in range(6)])
        return _nature(raised, 3 if is_physical else 1), evs, _PERFECT


@cache
def _nature(raised: int, lowered: int) -> str:
    names = ["hp", "atk", "def", "spa", "spd", "spe"]
    return next(id for id, it in NATURES.items() if (it.plus, it.minus) == (names[raised], names[lowered]))


@cache
def styles(format_id: str) -> list[Style]:
    rules, teams = get_format(format_id), list(library(format_id).values())
    sets = [sheet for team in teams for sheet in team.sets]
    pool = list(species_pool(rules).values())
    items = ["", *[id for id in ITEMS if id and ITEM_RECORDS[id].special and not ITEM_RECORDS[id].users]]
    held = Counter([sheet.item for sheet in sets])
    strong = Lottery({id: (sum(SPECIES[id].base_stats) / 500) ** 6 for id in pool})
    liked = Lottery({id: 0.08 + held[id] for id in items})
    known: list[Style] = [Known(_LIBRARY_ODDS / len(teams), rules.level, team.sets) for team in teams]
    trained = Trained(_TRAINED_ODDS, rules.level, strong, liked, sets)
    any_species, any_item = Lottery(dict.fromkeys(pool, 1.0)), Lottery(dict.fromkeys(items, 1.0))
    return [*known, trained, Arbitrary(_ARBITRARY_ODDS, rules.level, any_species, any_item, trained)]


def odds_given(own: list[Facts], format_id: str) -> list[float]:
    """For each of `styles`, once the seat has seen its own team. Which library team that is says nothing."""
    every = styles(format_id)
    fits = [style.odds * prod([style.odds_of(facts) for facts in own]) for style in every]
    fit_of_library = sum([fit for style, fit in zip(every, fits, strict=True) if isinstance(style, Known)])
    alike = [
        fit_of_library * style.odds / _LIBRARY_ODDS if isinstance(style, Known) else fit
        for style, fit in zip(every, fits, strict=True)
    ]
    return [_ALIKE * fit / sum(fits) + (1 - _ALIKE) * style.odds for style, fit in zip(every, alike, strict=True)]
