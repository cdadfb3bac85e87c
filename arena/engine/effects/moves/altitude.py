"""Moves that lift a Pokémon off the ground or bring it down."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.cause import Cause
from arena.engine.effects.moves.two_turn import BOUNCING, IN_FLIGHT
from arena.engine.hit import Hit
from arena.engine.move import NO_CHOICE, Move
from arena.engine.ops.volatiles import Volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


class Levitating(Volatile):
    turns: i64 = 5
    traits: i64 = traits.AIRBORNE
    upkeep_order: i64 = upkeep_order.MAGNET_RISE


class MagnetRise(Move):
    def works(self, hit: Hit) -> bool:
        return not hit.user.volatiles.traits & traits.PULLED_DOWN


class SmackedDown(Volatile):
    """Takes hold only of a Pokémon that is off the ground."""

    traits: i64 = traits.PULLED_DOWN
    passes = False

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        floats = not mon.is_grounded()
        return (bring_down(state, mon) or floats) and super().begin(state, mon, cause, source)

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return bring_down(state, mon)


class Roosting(Volatile):
    turns: i64 = 1
    silent = True
    traits: i64 = traits.WINGS_FOLDED
    upkeep_order: i64 = upkeep_order.ROOST


LEVITATING: Final = Levitating("magnetrise")
SmackedDown("smackdown")
Roosting("roost")


def bring_down(state: State, mon: Pokemon) -> bool:
    """Ends Magnet Rise, and cancels Fly or Bounce. Says whether there was any."""
    fell = discard(state, mon, IN_FLIGHT) or discard(state, mon, BOUNCING)
    if fell:
        mon.queued = NO_CHOICE
    return discard(state, mon, LEVITATING) or fell
