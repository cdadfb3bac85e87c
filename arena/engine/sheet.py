"""A team as its owner wrote it down, by ids."""

from msgspec import Struct

Spread = tuple[int, int, int, int, int, int]  # HP, Atk, Def, SpA, SpD, Spe


class PokemonSet(Struct, frozen=True, array_like=True):
    """One Pokémon of a team. Stored states hold these as arrays, so a new field goes last and has a default.

    An empty `gender` is drawn when the battle starts, and a `level` of 0 is the format's. An empty
    `tera_type` is the one that the species requires, or else its first type.
    """

    species: str
    ability: str
    moves: tuple[str, ...]
    item: str = ""
    nature: str = "serious"
    evs: Spread = (0, 0, 0, 0, 0, 0)
    ivs: Spread = (31, 31, 31, 31, 31, 31)
    level: int = 0
    gender: str = ""
    nickname: str = ""
    tera_type: str = ""
