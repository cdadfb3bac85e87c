"""A team, ready to battle."""

from typing import final

from arena.engine.ability import ABILITIES
from arena.engine.body import Build, compute_stats
from arena.engine.catalog import ITEMS, MOVES, is_implemented
from arena.engine.records import NATURES, SPECIES
from arena.engine.sheet import PokemonSet
from arena.engine.types import STELLAR, TYPES


class UnplayableTeamError(ValueError):
    pass


@final
class Team:
    """One to six sets; the first leads. Two teams are equal if their sets are."""

    def __init__(self, sets: tuple[PokemonSet, ...], name: str = "") -> None:
        self.sets = sets
        self.name = name
        self._builds: dict[int, list[Build]] = {}

    def builds(self, level: int) -> list[Build]:
        """`level` is for the sets that state none. Raises `UnplayableTeamError`."""
        if level not in self._builds:
            if not 1 <= len(self.sets) <= 6:
                raise UnplayableTeamError("A team has one to six Pokémon.")
            self._builds[level] = [_build(sheet, sheet.level or level) for sheet in self.sets]
        return self._builds[level]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Team) and self.sets == other.sets

    def __hash__(self) -> int:
        return hash(self.sets)

    def __reduce__(self) -> tuple[object, ...]:
        return Team, (self.sets, self.name)

    def __repr__(self) -> str:
        return f"<Team {'/'.join([sheet.species for sheet in self.sets])}>"


def _build(sheet: PokemonSet, level: int) -> Build:
    if sheet.species not in SPECIES or sheet.nature not in NATURES or sheet.gender not in ("", "M", "F", "N"):
        raise UnplayableTeamError(f"A set of {sheet.species[:40]!r} has an unknown species, nature or gender.")
    name = SPECIES[sheet.species].name
    if not 1 <= len(set(sheet.moves)) == len(sheet.moves) <= 4:
        raise UnplayableTeamError(f"{name} needs one to four different moves.")
    spreads_fit = all(0 <= ev <= 255 for ev in sheet.evs) and all(0 <= iv <= 31 for iv in sheet.ivs)
    if not (1 <= level <= 100 and spreads_fit):
        raise UnplayableTeamError(f"{name} has a level, EVs or IVs out of range.")
    for kind, id in [("ability", sheet.ability), ("item", sheet.item), *(("move", move) for move in sheet.moves)]:
        if not is_implemented(kind, id):
            raise UnplayableTeamError(f"{name} has the {kind} {id[:40]!r}, which is not implemented.")
    if sheet.tera_type and sheet.tera_type not in TYPES and sheet.tera_type != STELLAR.name:
        raise UnplayableTeamError(f"{name} has an unknown Tera type.")
    item = ITEMS[sheet.item]
    form, moves = item.starting_form(sheet), [MOVES[item.starting_move(sheet, move)] for move in sheet.moves]
    return Build(sheet, level, compute_stats(sheet, level, form), ABILITIES[sheet.ability], item, moves, form)
