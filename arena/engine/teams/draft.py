"""One Pokémon while it is being read: what was written, and on which line."""

import re
from collections.abc import Iterator
from typing import Final

from arena.engine.records import SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.teams.grammar import GENDERS, USED_LABELS, Detail, Head, read_item
from arena.engine.teams.names import ABILITY, NATURE, TERA_TYPE, Name
from arena.engine.teams.problems import Problems, quote
from arena.engine.teams.spreads import BEST_IVS, NO_EVS, STATS, read_spread

STORABLE_EVS: Final = 255

_MAX_LEVEL: Final = 9999
_ANOTHER_LINE: Final = re.compile(r"[:@]|\s-\s?\w|nature", re.IGNORECASE)


class Draft:
    def __init__(self, head: Head) -> None:
        self.head = head
        self.species = head.species
        self.item = head.item
        self.gender = head.gender
        self.ability: Name | None = None
        self.nature: Name | None = None
        self.tera_type: Name | None = None
        self.moves: list[Name] = []
        self.level = 0
        self.evs = NO_EVS
        self.ivs = BEST_IVS
        self._details: dict[str, Detail] = {}

    def line_of(self, label: str) -> int:
        return self._details.get(label, self.head).line.number

    def names(self) -> Iterator[Name]:
        return filter(None, (self.species, self.item, self.ability, self.nature, self.tera_type, *self.moves))

    def add(self, detail: Detail, problems: Problems) -> None:
        line, label, value = detail.line, detail.label, detail.value
        if label not in USED_LABELS:
            if _ANOTHER_LINE.search(value):
                problems.add(line.number, f"{quote(line.text)} holds more than its {label}. Put each part on a line.")
            return
        first = self._details.setdefault(label, detail)
        if first is not detail:
            if first.value.lower() != value.lower():
                problems.add(line.number, f"{self.species} already has its {label} on line {first.line.number}.")
        elif value:
            self._set(detail, problems)

    def finish(self, default_level: int = 0) -> PokemonSet:
        """Call this only when every name is known."""
        return PokemonSet(
            species=self.species.id,
            ability=self.ability.id if self.ability else SPECIES[self.species.id].abilities[0],
            moves=tuple([move.id for move in self.moves]),
            item=self.item.id if self.item else "",
            nature=self.nature.id if self.nature else "serious",
            evs=self.evs,
            ivs=self.ivs,
            level=self.level or default_level,
            gender=self.gender,
            nickname=self.head.nickname,
            tera_type=str(self.tera_type or ""),
        )

    def _set(self, detail: Detail, problems: Problems) -> None:
        line, value = detail.line, detail.value
        match detail.label:
            case "Ability":
                self.ability = ABILITY.read(line.number, value)
            case "Nature":
                self.nature = NATURE.read(line.number, value)
            case "Tera Type":
                self.tera_type = TERA_TYPE.read(line.number, value)
            case "EVs":
                self.evs = read_spread(line, value, NO_EVS, problems)
            case "IVs":
                self.ivs = read_spread(line, value, BEST_IVS, problems)
            case "Level":
                digits = value.removesuffix(".")
                if digits.isdecimal() and 1 <= int(digits) <= _MAX_LEVEL:
                    self.level = int(digits)
                else:
                    problems.add(line.number, f"{quote(value)} is not a level.")
            case "Item":
                item = read_item(line, value)
                if self.item and (item and item.id) != self.item.id:
                    problems.add(line.number, f"{self.species} already holds {self.item}.")
                self.item = self.item or item
            case "Gender":
                gender = GENDERS.get(value.lower())
                if not gender:
                    problems.add(line.number, f"{quote(value)} is not a gender. Write M or F, or leave the line out.")
                elif self.gender not in ("", gender):
                    problems.add(line.number, f"{self.species} is already marked ({self.gender}).")
                self.gender = self.gender or gender or ""

    def check_ranges(self, most_evs: int, problems: Problems) -> None:
        for label, spread, most in (("EVs", self.evs, most_evs), ("IVs", self.ivs, 31)):
            for stat, amount in zip(STATS, spread, strict=True):
                if amount > most:
                    problems.add(self.line_of(label), f"{stat} {label} go up to {most}, not {amount}.")
