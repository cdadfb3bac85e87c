"""Conditions that last while a Pokémon stays on the field."""

from arena.engine import hooks
from arena.engine.applied import Applied
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.move import NO_MOVE
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_protocol.events import VolatileEnded, VolatileStarted


class Volatile(Condition):
    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return attach(state, mon, state.apply(self, self.turns), cause, source)

    def run_out(self, state: State, mon: Pokemon) -> None:
        end_volatile(state, mon, self)


class Tether(Volatile):
    """Lasts only while the foe stays on the field."""

    passes = False

    def on_foe_left(self, state: State, mon: Pokemon) -> None:
        end_volatile(state, mon, self)


def add_volatile(state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
    if not mon.hp:
        return False
    if mon.volatiles.has(volatile):
        return volatile.renew(state, mon, cause, source)
    if mon.types & volatile.immune_types:
        return False
    for effect in state.effects(mon, hooks.BLOCKS_VOLATILE):
        if effect.blocks_volatile(state, mon, volatile, cause, source):
            return False
    if not volatile.begin(state, mon, cause, source):
        return False
    for effect in state.effects(mon, hooks.AFTER_VOLATILE):
        effect.after_volatile(state, mon, volatile)
    return True


def attach(state: State, mon: Pokemon, entry: Applied, cause: Cause, source: Pokemon) -> bool:
    """Puts the entry on, and announces it unless it is silent. Always true, for `begin` to return."""
    store(state, mon, entry)
    volatile = entry.condition
    if not volatile.silent:
        count = entry.count if volatile.shows_count else 0
        state.log(
            VolatileStarted(mon.seat, mon.name, volatile.id, count, entry.move.id, cause.label, source.cite(cause))
        )
    return True


def store(state: State, mon: Pokemon, entry: Applied) -> None:
    """Adds or replaces the entry without a word."""
    mon.volatiles = mon.volatiles.plus(entry)
    state.refresh()


def discard(state: State, mon: Pokemon, volatile: Condition) -> bool:
    """Takes it off without a word, and without its `on_end`."""
    if not mon.volatiles.has(volatile):
        return False
    mon.volatiles = mon.volatiles.minus(volatile)
    state.refresh()
    return True


def end_volatile(state: State, mon: Pokemon, volatile: Condition, cause: Cause = NO_MOVE) -> bool:
    entry = mon.volatiles.get(volatile)
    if not mon.hp or not discard(state, mon, volatile):
        return False
    if not volatile.silent:
        state.log(VolatileEnded(mon.seat, mon.name, volatile.id, cause.label, mon.cite(cause)))
    volatile.on_end(state, mon, entry)
    return True


def release_foe(state: State, mon: Pokemon) -> None:
    """Ends what held the foe only while this Pokémon was there."""
    foe = state.foe(mon)
    for entry in foe.volatiles.entries:
        entry.condition.on_foe_left(state, foe)
