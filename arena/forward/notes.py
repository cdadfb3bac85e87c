"""What a seat has learned of one Pokémon, beyond what the present view shows."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from arena.engine.item import NO_ITEM, Item
from arena.engine.move import NO_MOVE, Move


@final
class Facts:
    """What is known of a team sheet. `None` is unknown. Never changed once made."""

    def __init__(
        self, species: str, level: int, gender: str, ability: str | None, item: str | None, moves: tuple[str, ...]
    ) -> None:
        self.species = species
        self.level = level
        self.gender = gender
        self.ability = ability
        self.item = item
        self.moves = moves

    def with_ability(self, ability: str) -> Facts:
        if self.ability is not None:
            return self
        return Facts(self.species, self.level, self.gender, ability, self.item, self.moves)

    def with_item(self, item: str) -> Facts:
        if self.item is not None:
            return self
        return Facts(self.species, self.level, self.gender, self.ability, item, self.moves)

    def with_move(self, move: str) -> Facts:
        if move in self.moves or len(self.moves) == 4:
            return self
        return Facts(self.species, self.level, self.gender, self.ability, self.item, (*self.moves, move))


@final
class Notes:
    def __init__(self, facts: Facts, side: i64) -> None:
        self.facts = facts
        self.side = side
        self.appeared: i64 = 0
        self.shown: i64 = 0  # its item and ability, as in `Pokemon.shown`
        self.was_given_item = False
        self.used_item: Item = NO_ITEM
        self.pp_spent: dict[str, int] = {}
        self.times_hit: i64 = 0
        self.status_turns: i64 = 0  # tries slept through, or turns of bad poison
        self.marks: i64 = 0
        # The rest starts afresh each time that it enters.
        self.has_borrowed_moves = False
        self.moves_used: list[Move] = []
        self.last_move = NO_MOVE
        self.streak: i64 = 0  # of turns on which a rampage has gone on unbroken
        self.confused_tries: i64 = 0
        self.is_decoy_dented = False

    def copy(self) -> Notes:
        twin = Notes(self.facts, self.side)
        twin.appeared = self.appeared
        twin.shown = self.shown
        twin.was_given_item = self.was_given_item
        twin.used_item = self.used_item
        twin.pp_spent = self.pp_spent.copy()
        twin.times_hit = self.times_hit
        twin.status_turns = self.status_turns
        twin.marks = self.marks
        twin.has_borrowed_moves = self.has_borrowed_moves
        twin.moves_used = self.moves_used.copy()
        twin.last_move = self.last_move
        twin.streak = self.streak
        twin.confused_tries = self.confused_tries
        twin.is_decoy_dented = self.is_decoy_dented
        return twin
