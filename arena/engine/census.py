"""What a format can bring, and how much of it the engine plays. Derived from the data and the code."""

from functools import cache
from typing import Literal

from msgspec import Struct

from arena.engine import records
from arena.engine.ability import ABILITIES, Ability
from arena.engine.catalog import ITEMS, MOVES, is_implemented
from arena.engine.formats import get_format
from arena.engine.item import Item
from arena.engine.move import Move
from arena.engine.teams.legality import species_pool

Kind = Literal["move", "ability", "item"]
Coverage = Literal["implemented", "no effect", "missing"]


class Entry(Struct, frozen=True):
    kind: Kind
    id: str
    name: str
    coverage: Coverage
    reason: str = ""


@cache
def census(format_id: str) -> tuple[Entry, ...]:
    """Every move, ability and item that a legal team can have. Raises `UnknownFormatError`."""
    species = set(species_pool(get_format(format_id)).values())
    moves = {move for id in species for move in records.learnsets()[id]}
    abilities = {ability for id in species for ability in records.SPECIES[id].abilities}
    items = {id for id, item in records.ITEMS.items() if not item.absent}
    return (
        *(_entry("move", id, records.MOVES[id].name, MOVES.get(id), species) for id in sorted(moves)),
        *(_entry("ability", id, records.ABILITIES[id].name, ABILITIES.get(id), species) for id in sorted(abilities)),
        *(_entry("item", id, records.ITEMS[id].name, ITEMS.get(id), species) for id in sorted(items)),
    )


def _entry(kind: Kind, id: str, name: str, effect: Move | Ability | Item | None, species: set[str]) -> Entry:
    if effect is None or not is_implemented(kind, id):
        return Entry(kind, id, name, "missing")
    reason = effect.no_effect
    if type(effect) is Item:
        reason = "It has no use in battle, except to a move that throws, eats or takes items."
    elif isinstance(effect, Item) and effect.users and species.isdisjoint(effect.users):
        reason = "It works only for species outside the format."
    return Entry(kind, id, name, "no effect" if reason else "implemented", reason)
