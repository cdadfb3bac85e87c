"""The turn of rest after a move such as Hyper Beam."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks
from arena.engine.move import Move
from arena.engine.ops.announce import cannot_move
from arena.engine.ops.volatiles import Volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.records import MoveRecord
from arena.engine.state import State

RECHARGE: Final = Move("recharge", MoveRecord("Recharge", "Normal", "Status", "self"))


class Recharging(Volatile):
    turns: i64 = 2
    check_order: i64 = check_order.RECHARGE

    def forced_move(self, mon: Pokemon) -> Move | None:
        return RECHARGE

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return cannot_move(state, mon, self)

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        discard(state, mon, self)
        mon.marks &= ~marks.MOVE_FAILED


Recharging("mustrecharge")
