"""A side's bench and conditions. Never changed once made, so that states can share it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine.applied import Conditions
from arena.engine.move import SWITCHES, Choice
from arena.engine.pokemon import Pokemon
from arena.engine.stored import Hearsay

NO_HEARSAY: Final[list[Hearsay]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Side:
    def __init__(self, bench: list[Pokemon], switches: list[Choice], conditions: Conditions, last_faint: i64) -> None:
        self.bench = bench  # all but the active Pokémon, in team-sheet order
        self.switches = switches  # to those of them that can fight
        self.conditions = conditions
        self.last_faint = last_faint  # the turn, or -1
        self.revivals: i64 = 0
        self.hearsay = NO_HEARSAY

    def _twin(self, bench: list[Pokemon], switches: list[Choice], conditions: Conditions) -> Side:
        twin = Side(bench, switches, conditions, self.last_faint)
        twin.revivals = self.revivals
        twin.hearsay = self.hearsay
        return twin

    def copy(self) -> Side:
        return self._twin(self.bench, self.switches, self.conditions)

    def with_conditions(self, conditions: Conditions) -> Side:
        return self._twin(self.bench, self.switches, conditions)

    def with_bench(self, bench: list[Pokemon]) -> Side:
        return self._twin(bench, switches_to(bench), self.conditions)

    def with_member(self, mon: Pokemon) -> Side:
        """With `mon` in the place of the benched Pokémon of its slot."""
        return self.with_bench([mon if member.slot == mon.slot else member for member in self.bench])

    def faints(self) -> i64:
        """How many times those on the bench have fainted."""
        return len(self.bench) - len(self.switches) + self.revivals


def switches_to(bench: list[Pokemon]) -> list[Choice]:
    return [SWITCHES[mon.slot] for mon in bench if mon.hp]
