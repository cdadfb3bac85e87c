"""A side's bench and conditions. Never changed once made, so that states can share it."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr

from arena.engine.applied import Conditions
from arena.engine.move import SWITCHES, Choice
from arena.engine.pokemon import Pokemon


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Side:
    def __init__(self, bench: list[Pokemon], switches: list[Choice], conditions: Conditions, last_faint: i64) -> None:
        self.bench = bench  # all but the active Pokémon, in team-sheet order
        self.switches = switches  # to those of them that can fight
        self.conditions = conditions
        self.last_faint = last_faint  # the turn, or -1

    def with_conditions(self, conditions: Conditions) -> Side:
        return Side(self.bench, self.switches, conditions, self.last_faint)

    def with_bench(self, bench: list[Pokemon]) -> Side:
        return Side(bench, switches_to(bench), self.conditions, self.last_faint)


def switches_to(bench: list[Pokemon]) -> list[Choice]:
    return [SWITCHES[mon.slot] for mon in bench if mon.hp]
