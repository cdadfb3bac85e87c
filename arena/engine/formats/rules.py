"""What a format is."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

Level = Annotated[int, Meta(ge=1, le=100)]
TeamSize = Annotated[int, Meta(ge=1, le=6)]
TurnLimit = Annotated[int, Meta(ge=1, le=1000)]

LAST_SPECIES_NUMBER: Final = 1025


class Format(Struct, frozen=True, omit_defaults=True):
    """docs/formats.md explains each field. The defaults are Generation 9 with no clause and no ban.

    Names are ids, in alphabetical order. `library` is the built-in format whose teams this one borrows.
    """

    id: str
    level: Level = 100
    sleep_clause: bool = False
    turn_limit: TurnLimit = 1000
    preview: bool = False
    tera: bool = False
    description: str = ""
    generated: bool = False
    library: Literal["", "kanto", "gen9ou"] = ""
    team_size: TeamSize = 6
    smaller_teams: bool = False
    lower_levels: bool = False
    species_clause: bool = False
    item_clause: bool = False
    nickname_clause: bool = False
    species: tuple[str, ...] = ()
    last_species_number: int = LAST_SPECIES_NUMBER
    other_forms: bool = True
    earlier_generations: bool = False
    any_set: bool = False
    bans_dated: str = ""
    banned_species: tuple[str, ...] = ()
    banned_abilities: tuple[str, ...] = ()
    banned_items: tuple[str, ...] = ()
    banned_moves: tuple[str, ...] = ()


class FormatError(ValueError):
    """A format that cannot be found, read or played."""


class UnknownFormatError(FormatError):
    pass
