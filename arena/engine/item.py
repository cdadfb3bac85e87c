"""The base of all held items."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from arena.engine.effect import Effect
from arena.engine.records import ItemRecord, SpeciesRecord

if TYPE_CHECKING:
    from arena.engine.condition import Condition
    from arena.engine.hit import Hit
    from arena.engine.pokemon import Pokemon
    from arena.engine.state import State


class Item(Effect):
    def __init__(self, id: str, record: ItemRecord) -> None:
        super().__init__("item", id)
        self.berry = record.berry
        self.fling_power: i64 = record.fling_power
        self.users = record.users

    def can_be_held_by(self, species: SpeciesRecord) -> bool:
        """False where the engine lacks what the item does for that species."""
        return True

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        """What a berry does to whoever eats it."""

    def on_flung(self, hit: Hit) -> None:
        """What it does to the Pokémon that it is thrown at."""

    def duration_of(self, condition: Condition, turns: i64) -> i64:
        """How long a condition lasts when the holder starts it."""
        return turns


NO_ITEM: Final = Item("", ItemRecord(""))
