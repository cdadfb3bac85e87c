"""Every move, ability and item that the engine can play, by id.

A class is found by its name: `class ThickFat(Ability)` is the ability `thickfat`. A move or item without a class is
played from its numbers if they describe it in full, and is otherwise left out, so that a team with it is refused.
"""

import importlib
from typing import Final

from arena.engine import records
from arena.engine.ability import ABILITIES, Ability
from arena.engine.condition import CONDITIONS
from arena.engine.effects import MODULES
from arena.engine.effects.moves.recharge import RECHARGE
from arena.engine.item import NO_ITEM, Item
from arena.engine.move import METRONOME_MOVES, NO_MOVE, Move

for _module in MODULES:
    importlib.import_module(_module)


def _classes(base: type) -> dict[str, type]:
    found: dict[str, type] = {}
    subclasses: list[type] = base.__subclasses__()
    for cls in subclasses:
        found[cls.__name__.lower()] = cls
        found.update(_classes(cls))
    return found


def _has_its_conditions(move: records.MoveRecord) -> bool:
    needed = [move.volatile, move.self_volatile, move.side_condition, move.field_condition]
    return all(id in CONDITIONS for id in needed + [secondary.volatile for secondary in move.secondaries])


def _moves() -> dict[str, Move]:
    classes = _classes(Move)
    return {"": NO_MOVE, "recharge": RECHARGE} | {
        id: classes.get(id, Move)(id, record)
        for id, record in records.MOVES.items()
        if not record.absent and (id in classes or not record.special) and _has_its_conditions(record)
    }


def _make_abilities() -> None:
    for id, cls in _classes(Ability).items():
        if id in records.ABILITIES:
            cls(id, records.ABILITIES[id])


def _items() -> dict[str, Item]:
    classes = _classes(Item)
    return {"": NO_ITEM} | {
        id: classes.get(id, Item)(id, record)
        for id, record in records.ITEMS.items()
        if not record.absent and (id in classes or not record.special)
    }


MOVES: Final = _moves()
METRONOME_MOVES.extend(move for move in MOVES.values() if "metronome" in move.flags)
_make_abilities()
ITEMS: Final = _items()
STRUGGLE: Final = MOVES["struggle"]


def is_implemented(kind: str, id: str) -> bool:
    """Whether a team may bring this "move", "ability" or "item". The empty id, for none, is no move."""
    if kind == "move":
        return id in MOVES and id in records.MOVES
    return id in (ABILITIES if kind == "ability" else ITEMS)
