"""How the protocol spells formats, players, Pokémon and causes."""

from functools import lru_cache
from typing import Final

from arena.engine.records import SPECIES, to_id
from arena.replay.vocabulary import cause_name

_GENERATION: Final = "gen9"
_TIERS: Final = {"gen9randombattle": "Random Battle", "gen9ou": "OU", "gen9customgame": "Custom Game"}
_WORDS: Final = {
    "condition:brn": "brn",
    "condition:par": "par",
    "condition:psn": "psn",
    "condition:tox": "psn",
    "condition:slp": "slp",
    "condition:frz": "frz",
    "condition:flinch": "flinch",
    "condition:mustrecharge": "recharge",
    "condition:attract": "Attract",
    "condition:sandstorm": "Sandstorm",
    "condition:trapped": "trapped",
    "rule:recoil": "Recoil",
    "rule:locked": "lockedmove",
    "rule:nopp": "nopp",
}


def wire_format(format_id: str) -> str:
    """Clients read the generation from a format's id, so `kanto` is `gen9kanto` to them."""
    plain = to_id(format_id)
    return plain if plain.startswith(_GENERATION) else _GENERATION + plain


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
    """ "item:lifeorb" gives "Life Orb"."""
    return _WORDS.get(cause) or field(cause_name(cause))


@lru_cache(4096)
def effect(cause: str) -> str:
    """ "item:lifeorb" gives "item: Life Orb". Only moves, abilities and items have their kind said."""
    kind = cause.partition(":")[0]
    return f"{kind}: {bare(cause)}" if kind in ("move", "ability", "item") else bare(cause)
