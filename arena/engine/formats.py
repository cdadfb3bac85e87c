"""The formats that can be played."""

from typing import Final

from msgspec import Struct


class Format(Struct, frozen=True):
    id: str
    level: int
    team_size: int
    last_species_number: int
    sleep_clause: bool
    turn_limit: int


FORMATS: Final = {
    "kanto": Format("kanto", level=50, team_size=6, last_species_number=151, sleep_clause=True, turn_limit=1000),
}


class UnknownFormatError(ValueError):
    pass


def get_format(format_id: str) -> Format:
    """Raises `UnknownFormatError`, whose message lists the formats."""
    if format_id not in FORMATS:
        raise UnknownFormatError(f"Unknown format {format_id[:40]!r}. The formats are: {', '.join(FORMATS)}.")
    return FORMATS[format_id]
