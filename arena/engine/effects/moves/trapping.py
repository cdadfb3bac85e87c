"""Moves that keep a Pokémon on the field."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.cause import Cause
from arena.engine.dice import DURATION
from arena.engine.hit import Hit
from arena.engine.move import Move, as_move
from arena.engine.ops.hp import hurt
from arena.engine.ops.volatiles import Volatile, add_volatile, attach
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import GHOST


class Bound(Volatile):
    """Hurts at the end of four or five turns. Its count is the divisor of the damage."""

    traits: i64 = traits.TRAPPED
    needs_foe = True
    upkeep_order: i64 = upkeep_order.BINDING

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        turns = source.working_item().duration_of(self, 5 + state.below(source, DURATION, 2))
        divisor = 6 if source.has(traits.BINDS_HARDER) else 8
        return attach(state, mon, state.apply(self, turns, divisor, as_move(cause)), cause, source)

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        hurt(state, mon, mon.max_hp // mon.volatiles.get(self).count, self, mon)


class Cornered(Volatile):
    traits: i64 = traits.TRAPPED
    immune_types: i64 = GHOST.bit
    needs_foe = True
    passes = False


BOUND: Final = Bound("partiallytrapped")
CORNERED: Final = Cornered("trapped")


class MeanLook(Move):
    def on_hit(self, hit: Hit) -> bool:
        return add_volatile(hit.state, hit.target, CORNERED, self, hit.user)


class Block(MeanLook):
    pass
