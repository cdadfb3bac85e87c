"""Finds what an answer rests on, by taking each thing out of the position and asking the engine again."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from arena.engine.ability import ABILITIES
from arena.engine.condition import NO_CONDITION, Condition
from arena.engine.item import NO_ITEM
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.referee.board import Board, Change, changed
from arena.referee.doubts import setting
from arena.referee.names import name_of


class Factor(NamedTuple):
    """`kind` is "ability", "item", "lost item", "stages", "status", or the id of a condition."""

    kind: str
    name: str


def factors(board: Board, state: State, measure: Callable[[State], object]) -> list[Factor]:
    """Leaves out an ability that is only one of those that the Pokémon may have."""
    as_it_is = measure(state)
    return [it for side, it, change in _removals(board, state) if measure(changed(state, side, change)) != as_it_is]


def counting(found: list[Factor]) -> str:
    return f" This counts {', '.join(it.name for it in found)}." if found else ""


def _removals(board: Board, state: State) -> Iterator[tuple[int, Factor, Change]]:
    guessed = [doubt.side for doubt in board.abilities if len(doubt.options) > 1]
    for entry in state.field.entries:
        yield 0, Factor(entry.condition.id, name_of(entry.condition)), partial(_lift, condition=entry.condition)
    for side in (board.side, 1 - board.side):
        mon, its = state.active(side), f"{board.title(side)}'s"
        if side not in guessed:
            yield side, Factor("ability", f"{its} {name_of(mon.ability)}"), setting("ability", ABILITIES[""])
        if mon.item is not NO_ITEM:
            yield side, Factor("item", f"{its} {name_of(mon.item)}"), setting("item", NO_ITEM)
        elif (lost := mon.build.item) is not NO_ITEM:
            yield side, Factor("lost item", f"the loss of {its} {name_of(lost)}"), setting("item", lost)
        if mon.stages:
            yield side, Factor("stages", f"{its} stat stages"), setting("stages", 0)
        if mon.has_status():
            yield side, Factor("status", f"{its} {name_of(mon.status)}"), setting("status", NO_CONDITION)
        for entry in (*mon.volatiles.entries, *state.side_of(mon).conditions.entries):
            condition = entry.condition
            yield side, Factor(condition.id, f"{its} {name_of(condition)}"), partial(_lift, condition=condition)


def _lift(state: State, mon: Pokemon, condition: Condition) -> None:
    side = state.side_of(mon)
    state.field = state.field.minus(condition)
    mon.volatiles = mon.volatiles.minus(condition)
    state.set_side(mon, side.with_conditions(side.conditions.minus(condition)))
