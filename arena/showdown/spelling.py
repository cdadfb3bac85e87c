"""How the protocol spells formats, players, Pokémon and causes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from arena.engine.records import ABILITIES, ITEMS, MOVES, SPECIES, AbilityRecord, ItemRecord, MoveRecord, to_id

_GENERATION: Final = "gen9"
_TIERS: Final = {"gen9randombattle": "Random Battle", "gen9ou": "OU", "gen9customgame": "Custom Game"}
# Any other cause is called after the move, ability or item that has its id, or else by its id.
_WORDS: Final = {
    "condition:confusion": "confusion",
    "condition:mustrecharge": "recharge",
    "condition:tox": "psn",
    "rule:locked": "lockedmove",
    "rule:recoil": "Recoil",
}
_NAMED: Final[dict[str, list[Mapping[str, MoveRecord | AbilityRecord | ItemRecord]]]] = {
    "move": [MOVES],
    "ability": [ABILITIES],
    "item": [ITEMS],
    "condition": [MOVES, ABILITIES, ITEMS],
}


@lru_cache(256)
def wire_format(format_id: str) -> str:
    """Clients read the generation from a format's id, so `kanto` is `gen9kanto` to them."""
    plain = to_id(format_id)
    return plain if plain.startswith(_GENERATION) else _GENERATION + plain


@lru_cache(256)
def tier(format_id: str) -> str:
    return f"[Gen 9] {_TIERS.get(format_id) or wire_format(format_id).removeprefix(_GENERATION).capitalize()}"


def room_id(format_id: str, battle_id: str) -> str:
    return f"battle-{wire_format(format_id)}-{battle_id}"


def user_id(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()


def field(text: str) -> str:
    """The protocol has no escapes, so text that would end a field or a line is changed."""
    return " ".join(text.split()).replace("|", "¦")


@lru_cache(4096)
def short_name(species: str) -> str:
    """What a Pokémon with no nickname is called: "Rotom-Wash" gives "Rotom"."""
    record = SPECIES.get(to_id(species))
    return SPECIES[record.base].name if record and record.base else field(species)


def particulars(level: int, gender: str) -> str:
    """What follows the species in a Pokémon's details."""
    return ("" if level == 100 else f", L{level}") + (f", {gender}" if gender in ("M", "F") else "")


def health(hp: int, max_hp: int, status: str) -> str:
    if not hp:
        return "0 fnt"
    return f"{hp}/{max_hp} {status}" if status else f"{hp}/{max_hp}"


@lru_cache(4096)
def bare(cause: str) -> str:
    """Such as "Life Orb" for "item:lifeorb"."""
    kind, _, key = cause.partition(":")
    return _WORDS.get(cause) or next((it[key].name for it in _NAMED.get(kind, ()) if key in it), field(key))


@lru_cache(4096)
def effect(cause: str) -> str:
    """Such as "item: Life Orb". Only moves, abilities and items have their kind said."""
    kind = cause.partition(":")[0]
    return f"{kind}: {bare(cause)}" if kind in ("move", "ability", "item") else bare(cause)
