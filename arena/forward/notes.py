"""What a seat has learned of one Pokémon, beyond what the present view shows."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from arena.engine.item import NO_ITEM, Item
from arena.engine.move import NO_MOVE, Move
from arena_protocol.views import SideView


@final
class Facts:
    """What is known of a team sheet. `None` is unknown, as is an empty `tera_type`. Never changed once handed out."""

    def __init__(
        self, species: str, level: int, gender: str, ability: str | None, item: str | None, moves: tuple[str, ...]
    ) -> None:
        self.species = species
        self.level = level
        self.gender = gender
        self.ability = ability
        self.item = item
        self.moves = moves
        self.tera_type = ""
        self.has_entered = False  # Until then it may be a form that preview does not tell from `species`.

    def _twin(self, ability: str | None, item: str | None, moves: tuple[str, ...]) -> Facts:
        twin = Facts(self.species, self.level, self.gender, ability, item, moves)
        twin.tera_type = self.tera_type
        twin.has_entered = self.has_entered
        return twin

    def with_ability(self, ability: str) -> Facts:
        return self._twin(ability, self.item, self.moves) if self.ability is None else self

    def with_item(self, item: str) -> Facts:
        return self._twin(self.ability, item, self.moves) if self.item is None else self

    def with_move(self, move: str) -> Facts:
        return self if move in self.moves or len(self.moves) == 4 else self.with_moves((*self.moves, move))

    def with_moves(self, moves: tuple[str, ...]) -> Facts:
        return self._twin(self.ability, self.item, moves)

    def with_tera_type(self, tera_type: str) -> Facts:
        if tera_type == self.tera_type:
            return self
        twin = self._twin(self.ability, self.item, self.moves)
        twin.tera_type = tera_type
        return twin

    def entered(self) -> Facts:
        twin = self._twin(self.ability, self.item, self.moves)
        twin.has_entered = True
        return twin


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
        self.has_form_ability = False  # a new form has replaced that of its sheet
        # The rest starts afresh each time that it enters.
        self.shown_as = ""  # the name that events give it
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
        twin.has_form_ability = self.has_form_ability
        twin.shown_as = self.shown_as
        twin.has_borrowed_moves = self.has_borrowed_moves
        twin.moves_used = self.moves_used.copy()
        twin.last_move = self.last_move
        twin.streak = self.streak
        twin.confused_tries = self.confused_tries
        twin.is_decoy_dented = self.is_decoy_dented
        return twin


def note_keys(seen: SideView) -> list[str]:
    """A key for each of the team: its species, and after the first of a species a "+" for each one before it."""
    names = [member.species for member in seen.team]
    return [name + "+" * names[:index].count(name) for index, name in enumerate(names)]


def entering_index(seen: SideView, name: str, is_last: bool) -> int:
    """Which of the team a switch to this species brought in, judged by the view that followed; -1 if none fits."""
    if is_last and seen.active.species == name:
        return seen.active_index
    fitting = [index for index, member in enumerate(seen.team) if member.species == name]
    return next((index for index in fitting if index != seen.active_index), fitting[0]) if fitting else -1
