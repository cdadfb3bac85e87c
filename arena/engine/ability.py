"""The base of all abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from arena.engine.effect import Effect
from arena.engine.records import AbilityRecord

if TYPE_CHECKING:
    from arena.engine.hit import Hit
    from arena.engine.pokemon import Pokemon
    from arena.engine.state import State


ABILITIES: Final[dict[str, Ability]] = {}  # each enters when it is made


class Ability(Effect):
    def __init__(self, id: str, record: AbilityRecord) -> None:
        super().__init__("ability", id)
        self.flags = record.flags
        self.breakable = "breakable" in record.flags
        self.permanent = "cantsuppress" in record.flags
        self.needs_own_body = "notransform" in record.flags
        ABILITIES[id] = self

    def before_entry(self, state: State, mon: Pokemon) -> None:
        """Its entry is about to be announced."""

    def modify_teammate_hit(self, hit: Hit) -> None:
        """The delayed attack of a teammate on the bench is landing."""

    def on_loss(self, state: State, mon: Pokemon) -> None:
        """It has just stopped having this ability, by leaving, fainting or a change."""


NO_ABILITY: Final = Ability("", AbilityRecord(""))
