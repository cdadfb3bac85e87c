"""From a name as someone wrote it to an id, or else to the nearest name."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Final, Protocol
from unicodedata import category, normalize

from msgspec import Struct

from arena.engine.records import ABILITIES, ITEMS, MOVES, NATURES, SPECIES, TERA_TYPES, TYPE_CHART, to_id
from arena.engine.teams.problems import quote

_ALTERNATIVES: Final = re.compile(r"\w\s*(?:/|,\s|\sor\s)\s*\w", re.IGNORECASE)
_LONGEST_COMPARED: Final = 30
_NEAR: Final = 0.6
_VERY_NEAR: Final = 0.75


class _Record(Protocol):
    @property
    def name(self) -> str: ...


class _Type(Struct):
    name: str


class Name(Struct):
    """A name in a paste. `id` is empty if there is no such thing."""

    kind: "Kind"
    line: int
    text: str
    id: str

    def __str__(self) -> str:
        return self.kind.records[self.id].name if self.id else quote(self.text)

    def explain_unknown(self, allowed: Collection[str] | None = None) -> str:
        """What to tell the writer of an unknown name. A near name among the `allowed` ids is offered first."""
        kind = self.kind
        if _ALTERNATIVES.search(self.text):
            return f"{self} names more than one {kind.noun}. Choose one."
        if to_id(self.text) == "nidoran":
            return f"{self} could be Nidoran-F or Nidoran-M. Choose one."
        unknown = f"Unknown {kind.noun} {self}."
        near = nearest(self.text, allowed or (), _VERY_NEAR) or nearest(self.text, kind.records)
        if not near:
            return unknown
        if allowed is None or near in allowed:
            return f"{unknown} Did you mean {kind.records[near].name}?"
        return f"{unknown} The nearest name is {kind.records[near].name}, which is not allowed here."


class Kind:
    """One table of names."""

    def __init__(self, noun: str, records: Mapping[str, _Record], aliases: Mapping[str, str] = {}) -> None:
        self.noun = noun
        self.records = records
        self._by_id = {**aliases, **{key: key for key in records}}
        self._by_name = {record.name: key for key, record in records.items()}

    def find(self, text: str) -> str:
        """The id, or "" if there is none. Case, spacing, accents and punctuation do not count."""
        if text in self._by_name:
            return self._by_name[text]
        # An id drops these, so "Thunder / Punch", or a name beside words in another script, would pass for one name.
        return "" if _ALTERNATIVES.search(text) or _has_other_script(text) else self._by_id.get(to_id(text), "")

    def read(self, line: int, text: str) -> Name:
        return Name(self, line, text, self.find(text))


def nearest(text: str, ids: Collection[str], cutoff: float = _NEAR) -> str:
    """The id that is spelled most like the text, or "" if none is close."""
    return "".join(get_close_matches(to_id(text[:_LONGEST_COMPARED]), ids, n=1, cutoff=cutoff))


def _has_other_script(text: str) -> bool:
    letters = ("Lu", "Ll", "Lo")
    return not text.isascii() and any(not c.isascii() and category(c) in letters for c in normalize("NFKD", text))


POKEMON: Final = Kind("Pokémon", SPECIES)
MOVE: Final = Kind("move", MOVES, {f"hiddenpower{to_id(name)}": "hiddenpower" for name in TYPE_CHART})
ABILITY: Final = Kind("ability", ABILITIES)
ITEM: Final = Kind("item", ITEMS)
NATURE: Final = Kind("nature", NATURES)
TERA_TYPE: Final = Kind("Tera type", {to_id(name): _Type(name) for name in TERA_TYPES})
