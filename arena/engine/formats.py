"""The formats that can be played."""

from typing import Final

from msgspec import Struct


class Format(Struct, frozen=True):
    id: str
    level: int = 100
    sleep_clause: bool = False
    turn_limit: int = 1000
    preview: bool = False
    tera: bool = False
    team_size: int = 6
    last_species_number: int = 1025


FORMATS: Final = {
    "kanto": Format("kanto", level=50, last_species_number=151, sleep_clause=True),
    "gen9randombattle": Format("gen9randombattle", sleep_clause=True, tera=True),
    "gen9ou": Format("gen9ou", preview=True, tera=True),
    "gen9customgame": Format("gen9customgame", preview=True, tera=True),
}


class UnknownFormatError(ValueError):
    pass


def get_format(format_id: str) -> Format:
    """Raises `UnknownFormatError`, whose message lists the formats."""
    if format_id not in FORMATS:
        raise UnknownFormatError(f"Unknown format {format_id[:40]!r}. The formats are: {', '.join(FORMATS)}.")
    return FORMATS[format_id]
