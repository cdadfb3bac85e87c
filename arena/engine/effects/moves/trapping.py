"""Moves that keep a Pokémon on the field."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.cause import Cause
from arena.engine.dice import DURATION
from arena.engine.hit import Hit
from arena.engine.move import Move, as_move
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.hp import hurt
from arena.engine.ops.volatiles import Tether, Volatile, add_volatile, attach, end_volatile, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import GHOST


class Bound(Volatile):
    """Hurts at the end of four or five turns. Its count is the divisor of the damage.

    Once the binder has left it is slack, at count 0, but keeps a new bind off until it would next have hurt.
    """

    upkeep_order: i64 = upkeep_order.BINDING

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        turns = source.working_item().duration_of(self, 5 + state.below(source, DURATION, 2))
        divisor = 6 if source.has(traits.BINDS_HARDER) else 8
        return attach(state, mon, state.apply(self, turns, divisor, as_move(cause)), cause, source)

    def traps(self, mon: Pokemon) -> bool:
        return mon.volatiles.get(self).count > 0

    def on_foe_left(self, state: State, mon: Pokemon) -> None:
        store(state, mon, mon.volatiles.get(self).with_count(0))

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if self.traps(mon):
            hurt(state, mon, mon.max_hp // mon.volatiles.get(self).count, self, mon)
        else:
            end_volatile(state, mon, self)


class Cornered(Tether):
    immune_types: i64 = GHOST.bit

    def traps(self, mon: Pokemon) -> bool:
        return True


BOUND: Final = Bound("partiallytrapped")
CORNERED: Final = Cornered("trapped")


class MeanLook(Move):
    def on_hit(self, hit: Hit) -> bool:
        return add_volatile(hit.state, hit.target, CORNERED, self, hit.user)


class Block(MeanLook):
    pass


class SpiritShackle(Move):
    def on_secondary(self, hit: Hit) -> None:
        add_volatile(hit.state, hit.target, CORNERED, self, hit.user)


class JawLock(Move):
    def on_hit(self, hit: Hit) -> bool:
        if hit.target.hp:
            add_volatile(hit.state, hit.user, CORNERED, self, hit.target)
        return add_volatile(hit.state, hit.target, CORNERED, self, hit.user)


class Resolute(Volatile):
    """It does not take hold of a Pokémon that is already cornered, which may then use the move again."""

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return not mon.volatiles.has(CORNERED) and super().begin(state, mon, cause, source)

    def traps(self, mon: Pokemon) -> bool:
        return True


RESOLUTE: Final = Resolute("noretreat")


class NoRetreat(Move):
    def works(self, hit: Hit) -> bool:
        return not hit.user.volatiles.has(RESOLUTE)


class Locked(FieldCondition):
    turns: i64 = 2

    def traps(self, mon: Pokemon) -> bool:
        return True


Locked("fairylock")
