"""What a format can bring, and how much of it the engine plays. Derived from the data and the code."""

from functools import cache
from typing import Final, Literal

from msgspec import Struct

from arena.engine import records
from arena.engine.ability import ABILITIES, Ability
from arena.engine.catalog import ITEMS, MOVES, is_implemented
from arena.engine.formats import get_format
from arena.engine.item import Item
from arena.engine.move import Move
from arena.engine.teams.allowed import PRESENT_ITEMS, learnable, own_abilities, species_pool

Kind = Literal["move", "ability", "item"]
Coverage = Literal["implemented", "no effect", "missing"]

_FOR_ABILITIES: Final = {"boosterenergy": {"protosynthesis", "quarkdrive"}}


class Entry(Struct, frozen=True):
    kind: Kind
    id: str
    name: str
    coverage: Coverage
    reason: str = ""


@cache
def census(format_id: str) -> tuple[Entry, ...]:
    """Every move, ability and item that a legal team can have, in any of its forms. Raises `UnknownFormatError`."""
    rules = get_format(format_id)
    species = set(species_pool(rules).values())
    species |= {id for id, it in records.SPECIES.items() if it.battle_only in species and not it.absent}
    moves = set[str]().union(*{learnable(id, rules) for id in species}).difference(rules.banned_moves)
    abilities = {ability for id in species for ability in own_abilities(id, rules)}.difference(rules.banned_abilities)
    items = PRESENT_ITEMS.difference(rules.banned_items)
    outside = {id for id, needed in _FOR_ABILITIES.items() if needed.isdisjoint(abilities)}
    outside |= {id for id in items if (users := records.ITEMS[id].users) and species.isdisjoint(users)}
    return (
        *(_entry("move", id, records.MOVES[id].name, MOVES.get(id)) for id in sorted(moves)),
        *(_entry("ability", id, records.ABILITIES[id].name, ABILITIES.get(id)) for id in sorted(abilities)),
        *(_entry("item", id, records.ITEMS[id].name, ITEMS.get(id), id in outside) for id in sorted(items)),
    )


def _entry(kind: Kind, id: str, name: str, effect: Move | Ability | Item | None, is_for_others: bool = False) -> Entry:
    if effect is None or not is_implemented(kind, id):
        return Entry(kind, id, name, "missing")
    reason = effect.no_effect
    if type(effect) is Item:
        reason = "It has no use in battle, except to a move that throws, eats or takes items."
    elif is_for_others:
        reason = "It works only for species outside the format."
    return Entry(kind, id, name, "no effect" if reason else "implemented", reason)
