"""A Pokémon in one line, such as "Gengar @ Choice Scarf, Timid, 252 spe, +1 spa, 50%, par, knows Hex/Taunt"."""

import re
from typing import Any, Final

import msgspec

from arena.engine.ops.status import Status
from arena.engine.teams.names import ABILITY, ITEM, NATURE
from arena.engine.teams.problems import quote
from arena.referee.names import find_condition
from arena.referee.questions import Fighter, QuestionError

_EVS: Final = re.compile(r"(\d{1,4}) ?([a-z]+)")
_BOOST: Final = re.compile(r"([+-]\d{1,4}) ?([a-z]+)")
_HP: Final = re.compile(r"(\d{1,4}(?:\.\d+)?) ?%(?: hp)?")
_BENCH: Final = re.compile(r"bench (\d{1,4})")
_LEVEL: Final = re.compile(r"(?:level|lv|l):? ?(\d{1,4})")
_TERA: Final = re.compile(r"tera(?:stallized)?( type)?:? (\w+)")
_MOVE: Final = re.compile(r"(.*?)(?: ?= ?(\d{1,4}))?")
_PHRASES: Final[dict[str, dict[str, object]]] = {
    "no item": {"item": ""},
    "no evs": {"evs": {}},
    "teammate asleep": {"teammate_asleep": True},
    "tera spent": {"tera_spent": True},
}


def read_fighter(text: str) -> Fighter:
    head, *parts = (" ".join(part.split()) for part in text.split(","))
    species, holds, item = head.partition("@")
    fields: dict[str, Any] = {"species": species.strip(), "boosts": {}, "conditions": [], "pp": {}}
    if holds:
        fields["item"] = item.strip()
    for part in filter(None, parts):
        for name, value in _read_part(part.lower(), fields).items():
            if fields.setdefault(name, value) != value:
                raise QuestionError(f"{quote(text)} gives its {name} twice.")
    try:
        return msgspec.convert(fields, Fighter)
    except msgspec.ValidationError as error:
        raise QuestionError(f"In {quote(text)}: {error}") from None


def _read_part(part: str, fields: dict[str, Any]) -> dict[str, object]:
    """Gives a field that is stated once, and adds to those that gather."""
    if part in _PHRASES:
        return _PHRASES[part]
    if part.startswith("knows "):
        moves = [found for it in part.removeprefix("knows ").split("/") if (found := _MOVE.fullmatch(it.strip()))]
        fields["pp"] |= {move[1]: int(move[2]) for move in moves if move[2]}
        return {"moves": [move[1] for move in moves]}
    if found := _HP.fullmatch(part):
        if not 0 < float(found[1]) <= 100:
            raise QuestionError(f"An active Pokémon's HP is above 0% and at most 100%, not {quote(part)}.")
        return {"hp": float(found[1])}
    if found := _BENCH.fullmatch(part):
        return {"bench": int(found[1])}
    if found := _LEVEL.fullmatch(part):
        return {"level": int(found[1])}
    if (found := _TERA.fullmatch(part)) and not ABILITY.find(part):
        return {"tera_type": found[2]} if found[1] else {"tera_type": found[2], "terastallized": True}
    part = part.removeprefix("evs:").strip() or part
    for name, kind in (("ability", ABILITY), ("nature", NATURE), ("item", ITEM)):
        if kind.find(bare := part.removeprefix(f"{name}:").removesuffix(f" {name}").strip()):
            return {name: bare}
    if part[0].isdigit():
        spread = [found for it in part.split("/") if (found := _EVS.fullmatch(it.strip()))]
        if len(spread) <= part.count("/"):
            raise QuestionError(f'Cannot read {quote(part)}. Write EVs like "252 atk / 4 spe".')
        fields["evs"] = fields.get("evs", {}) | {found[2]: int(found[1]) for found in spread}
    elif found := _BOOST.fullmatch(part):
        fields["boosts"][found[2]] = int(found[1])
    elif isinstance(find_condition(part.partition(":")[0], "ability, item, nature or condition"), Status):
        return {"status": part}
    else:
        fields["conditions"].append(part)
    return {}
