"""The formats that can be played: one TOML file each in this folder, and those that this process has added."""

import tomllib
from importlib import resources
from typing import Final

from msgspec.structs import replace

from arena.engine.formats.file import format_from
from arena.engine.formats.rules import Format, FormatError, UnknownFormatError

__all__ = [
    "BUILT_IN", "FORMATS", "Format", "FormatError", "UnknownFormatError", "add_format", "added_formats", "get_format",
]  # fmt: skip

BUILT_IN: Final = ("kanto", "gen9randombattle", "gen9ou", "gen9customgame")
FORMATS: Final[dict[str, Format]] = {}

_LIBRARIES: Final = {"kanto": "kanto", "gen9ou": "gen9ou", "gen9customgame": "gen9ou"}


def get_format(format_id: str) -> Format:
    """Never reads a file, so the id may come from anyone. Raises `UnknownFormatError`, which lists the formats."""
    if format_id not in FORMATS:
        raise UnknownFormatError(f"Unknown format {format_id[:40]!r}. The formats are: {', '.join(FORMATS)}.")
    return FORMATS[format_id]


def add_format(rules: Format) -> Format:
    """From now on `get_format` finds it. Raises `FormatError` if its id stands for other rules."""
    if FORMATS.setdefault(rules.id, rules) != rules:
        raise FormatError(f"Another format has the id {rules.id!r}. Give this one an id of its own.")
    return rules


def added_formats() -> tuple[Format, ...]:
    """What another process must add to know the same formats."""
    return tuple(rules for id, rules in FORMATS.items() if id not in BUILT_IN)


for _id in BUILT_IN:
    _document = tomllib.loads((resources.files(__name__) / f"{_id}.toml").read_text("utf-8"))
    add_format(replace(format_from(_document, get_format), library=_LIBRARIES.get(_id, "")))
