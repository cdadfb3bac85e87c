"""What one line of a paste says, judged without its neighbours."""

import re
from typing import Final

from msgspec import Struct

from arena.engine.records import to_id
from arena.engine.teams.names import ABILITY, ITEM, MOVE, NATURE, POKEMON, Name
from arena.engine.teams.text import MAX_LINE_CHARACTERS, Line, clean_label

MAX_NICKNAME_CHARACTERS: Final = 18
MAX_TEAM_NAME_CHARACTERS: Final = 60

USED_LABELS: Final = ("Ability", "Item", "Nature", "Level", "Gender", "EVs", "IVs", "Tera Type")
_OTHER_LABELS: Final = ("Shiny", "Happiness", "Pokeball", "Hidden Power", "Dynamax Level", "Gigantamax")
LABELS: Final = {to_id(label): label for label in USED_LABELS + _OTHER_LABELS} | {
    "trait": "Ability",
    "helditem": "Item",
    "lv": "Level",
    "lvl": "Level",
    "ev": "EVs",
    "iv": "IVs",
    "friendship": "Happiness",
    "ball": "Pokeball",
    "tera": "Tera Type",
}
GENDERS: Final = {"m": "M", "male": "M", "♂": "M", "f": "F", "female": "F", "♀": "F"}

_GENDER_MARK: Final = re.compile(r"(?:\( ?(m|f|male|female|♂|♀) ?\)|(♂|♀))$", re.IGNORECASE | re.ASCII)
_NATURE: Final = re.compile(r"(\w+(?: ?/ ?\w+)*) ?nature\W?(?:\([+-]\w+,? ?[+-]\w+\))?", re.IGNORECASE)
_LABEL_WITHOUT_COLON: Final = re.compile(r"(level|lvl?|[ei]vs?)\.? ?(\d.*)", re.IGNORECASE)
_FORMAT_TAG: Final = re.compile(r"^\[[^\]]*\]")


class Title(Struct):
    """`=== [gen9] Folder/Name ===`"""

    line: Line
    name: str


class Head(Struct):
    """`Nickname (Species) (F) @ Item`"""

    line: Line
    species: Name
    nickname: str = ""
    gender: str = ""
    item: Name | None = None


class Detail(Struct):
    """`Label: value`, or `Bold Nature`"""

    line: Line
    label: str
    value: str


class MoveSlot(Struct):
    """`- Move`"""

    line: Line
    move: Name


class Stray(Struct):
    """Prose, or a misspelt line whose place may tell what was meant."""

    line: Line


Statement = Title | Head | Detail | MoveSlot | Stray


def read_statement(line: Line) -> Statement | None:
    """None for a comment or a caption."""
    text = line.text
    if len(text) > MAX_LINE_CHARACTERS:
        return Stray(line)
    if text.startswith("==") and text.endswith("=="):
        return read_title(line, _FORMAT_TAG.sub("", text.strip("= ")))
    # A nickname can look like any other line, so this comes first. "Ability: As One (Glastrier)" is no nickname.
    if ("(" in text or "@" in text) and not (":" in text and ABILITY.find(text.partition(":")[2])):
        head = read_head(line)
        is_move_with_remark = line.listed and not head.item and MOVE.find(head.nickname)
        if head.species.id and not is_move_with_remark and (head.nickname or not _is_comment(text)):
            return head
    if _is_comment(text):
        return None
    return _read_plain_statement(line)


def read_title(line: Line, path: str) -> Title:
    """`path` is the team's name, after any folder."""
    return Title(line, clean_label(path.rpartition("/")[2].strip("= "), MAX_TEAM_NAME_CHARACTERS).strip("= "))


def read_head(line: Line) -> Head:
    """Reads any line as the first of a Pokémon. The species may be unknown."""
    wearer, at, item = line.text.rpartition("@")
    if not at or item.endswith(")"):
        head = _read_wearer(line, line.text)
        if not at or head.species.id:  # then any "@" is in the nickname
            return head
    head = _read_wearer(line, wearer)
    head.item = read_item(line, item.strip())
    return head


def read_item(line: Line, text: str) -> Name | None:
    item = ITEM.read(line.number, text)
    return item if item.id or text.lower().strip("()") not in ("", "none", "no item", "nothing") else None


def _read_wearer(line: Line, text: str) -> Head:
    text, gender = _split_gender(text)
    nickname, species = "", text
    if text.endswith(")") and "(" in text:
        nickname, _, species = text[:-1].rpartition("(")
    species, sign = _split_gender(species)
    name = POKEMON.read(line.number, species)
    if not name.id and to_id(species) == "nidoran":
        name.id = POKEMON.find(f"Nidoran-{sign or gender}")
        if not sign and not line.text.count("("):  # the sign was a part of its name
            gender = ""
    else:
        gender = gender or sign
    return Head(line, name, clean_label(nickname, MAX_NICKNAME_CHARACTERS) if nickname else "", gender)


def _split_gender(text: str) -> tuple[str, str]:
    text = text.strip("_ ")
    mark = _GENDER_MARK.search(text)
    return (text[: mark.start()].strip("_ "), GENDERS[(mark[1] or mark[2]).lower()]) if mark else (text, "")


def _is_comment(text: str) -> bool:
    return text.startswith(("#", "//"))


def _read_plain_statement(line: Line) -> Statement | None:
    text = line.text
    label, colon, value = text.partition(":")
    if colon:
        key = to_id(label)
        if key in LABELS:
            return Detail(line, LABELS[key], value.strip("_ "))
        if key in ("moves", "moveset") and not value:
            return None
    if match := _NATURE.fullmatch(text):
        return Detail(line, "Nature", match[1])
    move = MOVE.read(line.number, text)
    if move.id:
        return MoveSlot(line, move)
    if match := _LABEL_WITHOUT_COLON.fullmatch(text):
        return Detail(line, LABELS[to_id(match[1])], match[2])
    if NATURE.find(text):
        return Detail(line, "Nature", text)
    head = read_head(line)
    if head.species.id and not (line.listed and head.nickname):
        return head
    return MoveSlot(line, move) if line.listed and "@" not in text else Stray(line)
