"""What things are called in English. An id that is not known here stands for itself."""

from collections.abc import Mapping
from typing import Final

from arena.engine.records import ABILITIES, ITEMS, MOVES, AbilityRecord, ItemRecord, MoveRecord
from arena_protocol import PokemonView
from arena_protocol.frames import Names

STATS: Final = {
    "atk": "Attack",
    "def": "Defense",
    "spa": "Sp. Atk",
    "spd": "Sp. Def",
    "spe": "Speed",
    "accuracy": "accuracy",
    "evasion": "evasion",
}

STATUSES: Final = {
    "brn": "burned",
    "par": "paralysed",
    "psn": "poisoned",
    "tox": "badly poisoned",
    "slp": "asleep",
    "frz": "frozen",
}

# The ability and the stat of each condition that Protosynthesis and Quark Drive give.
ENERGIES: Final = {
    ability + stat: (ABILITIES[ability].name, STATS[stat])
    for ability in ("protosynthesis", "quarkdrive")
    for stat in ("atk", "def", "spa", "spd", "spe")
}

# Any other condition is called after the move, ability or item that has its id.
_CONDITIONS: Final = {
    "raindance": "rain",
    "sunnyday": "sun",
    "sandstorm": "sandstorm",
    "snowscape": "snow",
    "brn": "burn",
    "par": "paralysis",
    "psn": "poison",
    "tox": "poison",
    "slp": "sleep",
    "frz": "freeze",
    "confusion": "confusion",
    "attract": "infatuation",
    "partiallytrapped": "binding",
    "trapped": "trap",
    "lockedmove": "rampage",
    "mustrecharge": "recharge",
    "stall": "repeated guarding",
    "stockpilestages": "Stockpile stages",
    "twoturnmove": "two-turn move",
    "choicelock": "Choice lock",
    "futuremove": "delayed attack",
    "cracked": "cracked shell",
    "protean": "type change spent",
    **{id: f"{ability} on {stat}" for id, (ability, stat) in ENERGIES.items()},
}

_RULES: Final = {
    "nopp": "lack of PP",
    "sleepclause": "Sleep Clause",
    "turnlimit": "the turn limit",
}


def _name(records: Mapping[str, MoveRecord | AbilityRecord | ItemRecord], key: str) -> str:
    return records[key].name if key in records else key


def move_name(move: str) -> str:
    return _name(MOVES, move)


def ability_name(ability: str) -> str:
    return _name(ABILITIES, ability)


def item_name(item: str) -> str:
    return _name(ITEMS, item)


def condition_name(condition: str) -> str:
    named_after = MOVES if condition in MOVES else ABILITIES if condition in ABILITIES else ITEMS
    return _CONDITIONS.get(condition) or _name(named_after, condition)


def cause_name(cause: str) -> str:
    """The name in an event's `cause`: "item:lifeorb" gives "Life Orb"."""
    kind, _, key = cause.partition(":")
    match kind:
        case "move":
            return move_name(key)
        case "ability":
            return ability_name(key)
        case "item":
            return item_name(key)
        case "condition":
            return condition_name(key)
    return _RULES.get(key, key)


def stages_text(boosts: Mapping[str, int]) -> str:
    """Such as "+2 Attack, -1 Speed"."""
    return ", ".join(f"{stage:+} {STATS.get(stat, stat)}" for stat, stage in boosts.items())


def tera_text(mon: PokemonView) -> str:
    """Empty while its Tera type is unknown."""
    if mon.tera_type is None:
        return ""
    return f"terastallized to {mon.tera_type}" if mon.terastallized else f"Tera type {mon.tera_type}"


def guises(mon: PokemonView) -> list[str]:
    """Its form, and the disguise that only its owner knows of."""
    return list(filter(None, (mon.form and f"as {mon.form}", mon.disguise and f"disguised as {mon.disguise}")))


def hp_text(hp: int, max_hp: int) -> str:
    return f"{hp}%" if max_hp == 100 else f"{hp}/{max_hp} HP"


def player_name(names: Names, seat: str) -> str:
    """The name in a seat, with the seat added where both players have the same name."""
    name = names.p1 if seat == "p1" else names.p2
    return f"{name} ({seat})" if names.p1 == names.p2 else name
