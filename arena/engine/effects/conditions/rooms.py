"""The three rooms, and Gravity."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, traits
from arena.engine.cause import Cause
from arena.engine.effects.moves.altitude import bring_down
from arena.engine.hit import Hit
from arena.engine.modifiers import Modifier
from arena.engine.move import Move
from arena.engine.ops.announce import activate, cannot_move
from arena.engine.ops.field import FieldCondition, end_field_condition
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPD


class Room(FieldCondition):
    """Using its move again ends it."""

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return end_field_condition(state, self)


class TrickRoom(Room):
    traits: i64 = traits.REVERSED_SPEED


class MagicRoom(Room):
    traits: i64 = traits.NO_ITEM


class WonderRoom(Room):
    traits: i64 = traits.SWAPPED_DEFENSES

    def modify_hit(self, hit: Hit) -> None:
        # An attack made with Defense keeps its number, but takes the stages of the other defence.
        if hit.attack_stat == DEF:
            hit.attack_stat = SPD


class HeavyGravity(FieldCondition):
    """Grounds everyone, bars moves that leap or fly, and makes accuracy 5/3 as high."""

    traits: i64 = traits.PULLED_DOWN
    check_order: i64 = check_order.BANNED_MOVE

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        super().begin(state, mon, cause, source)
        for faller in [state.p1, state.p2]:
            if bring_down(state, faller):
                activate(state, faller, self)
        return True

    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return 6840

    def allows_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return "gravity" not in move.flags

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return self.allows_move(state, mon, move) or cannot_move(state, mon, self, move)

    def stops_move(self, hit: Hit, mon: Pokemon) -> bool:
        return mon is hit.user and not self.before_move(hit.state, mon, hit.move)


TRICK_ROOM: Final = TrickRoom("trickroom")
GRAVITY: Final = HeavyGravity("gravity")
MagicRoom("magicroom")
WonderRoom("wonderroom")
