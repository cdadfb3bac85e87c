"""Moves that ready their user for later moves."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.effects.conditions.mind import FLINCH
from arena.engine.effects.conditions.statuses import BURN
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.announce import cannot_move
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import Tether, Volatile, add_volatile, discard, end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import ELECTRIC


class Focused(Volatile):
    def modify_hit(self, hit: Hit) -> None:
        hit.critical_stage += 2


class Charged(Volatile):
    """Doubles the power of its next Electric move."""

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return True

    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.type is ELECTRIC else UNCHANGED

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        if move.type is ELECTRIC and move.volatile is not self:
            end_volatile(state, mon, self)

    def after_move(self, hit: Hit) -> None:
        if hit.type is ELECTRIC and hit.move.volatile is not self:
            end_volatile(hit.state, hit.user, self)


class Curled(Volatile):
    silent = True
    passes = False


class Minimized(Curled):
    """Moves that stamp or slam never miss it, and deal twice the damage."""

    def modify_foe_hit(self, hit: Hit) -> None:
        if "minimize" in hit.move.flags:
            hit.accuracy = 0

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if "minimize" in hit.move.flags else UNCHANGED


class LockedOn(Tether):
    turns: i64 = 2

    def modify_hit(self, hit: Hit) -> None:
        hit.cannot_miss = True


class Concentrating(Volatile):
    turns: i64 = 1

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return volatile is FLINCH


class Heating(Volatile):
    turns: i64 = 1

    def on_hit_landed(self, hit: Hit) -> None:
        if hit.touches():
            inflict(hit.state, hit.user, BURN, self, hit.target)


class Exposed(Volatile):
    """Until it next tries to move, attacks on it cannot miss and deal twice the damage."""

    passes = False
    check_order: i64 = check_order.RECHARGE

    def modify_foe_hit(self, hit: Hit) -> None:
        hit.accuracy = 0

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        return discard(state, mon, self)


FOCUSED: Final = Focused("focusenergy")
CURLED: Final = Curled("defensecurl")
LOCKED_ON: Final = LockedOn("lockon")
CONCENTRATING: Final = Concentrating("focuspunch")
CHARGED: Final = Charged("charge")
HEATING: Final = Heating("beakblast")
Exposed("glaiverush")
Minimized("minimize")


class LockOn(Move):
    def on_hit(self, hit: Hit) -> bool:
        return add_volatile(hit.state, hit.user, LOCKED_ON, self, hit.user)


class FocusPunch(Move):
    def on_turn_start(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, CONCENTRATING, self, mon)
        mon.shown |= mon.move_bit(self)

    def can_start(self, state: State, mon: Pokemon) -> bool:
        return not (mon.marked(marks.STRUCK) and mon.volatiles.has(CONCENTRATING)) or cannot_move(
            state, mon, self, self
        )


class BeakBlast(Move):
    def on_turn_start(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, HEATING, self, mon)
        mon.shown |= mon.move_bit(self)

    def after_move(self, hit: Hit) -> None:
        discard(hit.state, hit.user, HEATING)
