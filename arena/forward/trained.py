"""Teams that were built to win."""

from collections import Counter
from functools import cache
from math import sqrt
from random import Random
from typing import Final, final

from arena.analysis.training import as_spread
from arena.dealing.random_battle import random_battle
from arena.engine.formats import Format
from arena.engine.move import PHYSICAL, STATUS, Move
from arena.engine.records import NATURES, SPECIES
from arena.engine.sheet import PokemonSet, Spread
from arena.forward.styles import PERFECT, Drawn, Lottery

_USUAL: Final = 30.0  # the weight of a move or ability that all of a species' Random Battle sets have
_USUAL_TERA: Final = 0.7


@final
class Trained(Drawn):
    """Strong species with strong attacks, and the moves, items and abilities that the library's teams like.

    With Terastallization, what each species has in Random Battles counts too.
    """

    def __init__(self, odds: float, rules: Format, species: Lottery, items: Lottery, sets: list[PokemonSet]) -> None:
        super().__init__(odds, rules, species, items)
        self._uses = Counter([id for sheet in sets for id in (*sheet.moves, sheet.ability)])
        self._pairs = {(sheet.species, move) for sheet in sets for move in sheet.moves}
        self._items: dict[str, Lottery] = {}

    def _usual(self, species: str, kind: str) -> dict[str, float]:
        return _habits(species, kind) if self.rules.tera else {}

    def move_weight(self, species: str, move: Move) -> float:
        record = SPECIES[species]
        weight = 0.05 + sqrt(self._uses[move.id]) + (6.0 if (species, move.id) in self._pairs else 0.0)
        usual = _USUAL * self._usual(species, "moves").get(move.id, 0.0)
        if move.category == STATUS:
            return weight + usual
        attack, special_attack = record.base_stats[1], record.base_stats[3]
        fit = (attack if move.category == PHYSICAL else special_attack) / max(attack, special_attack)
        if not move.record.special and move.power >= 70:
            weight += 0.5
        return weight * fit**4 * (4.0 if move.type.name in record.types else 1.0) + usual

    def ability_weight(self, species: str, ability: str) -> float:
        return 1.0 + self._uses[ability] + _USUAL * self._usual(species, "ability").get(ability, 0.0)

    def items_of(self, species: str) -> Lottery:
        if species not in self._items:
            usual = self._usual(species, "item")
            self._items[species] = self.items.blend(usual) if usual else self.items
        return self._items[species]

    def tera_type(self, species: str, rng: Random) -> str:
        if rng.random() > _USUAL_TERA:
            return super().tera_type(species, rng)
        usual = self._usual(species, "tera_type")
        return Lottery(usual).draw(rng) if usual else rng.choice(SPECIES[species].types)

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
        return _nature(raised, 3 if is_physical else 1), evs, PERFECT


@cache
def _nature(raised: int, lowered: int) -> str:
    names = ["hp", "atk", "def", "spa", "spd", "spe"]
    return next(id for id, it in NATURES.items() if (it.plus, it.minus) == (names[raised], names[lowered]))


@cache
def _habits(species: str, kind: str) -> dict[str, float]:
    """The share of its Random Battle sets that have each move, ability, item or Tera type."""
    sets = random_battle().sets_of(species)
    shares: dict[str, float] = {}
    total = sum(sets.values())
    for sheet, count in sets.items():
        for id in sheet.moves if kind == "moves" else (getattr(sheet, kind),):
            shares[id] = shares.get(id, 0.0) + count / total
    return shares
