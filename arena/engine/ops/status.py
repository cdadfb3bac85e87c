"""Major statuses."""

from mypy_extensions import i64

from arena.engine import hooks, traits
from arena.engine.cause import Cause
from arena.engine.condition import NO_CONDITION, Condition
from arena.engine.ops.announce import unaffected
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import POISON
from arena_protocol.events import StatusCured, StatusInflicted


class Status(Condition):
    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        self.take_hold(state, mon, cause, source, 0)
        return True

    def take_hold(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon, count: i64) -> None:
        mon.status = self
        mon.status_count = count
        state.refresh()
        state.log(StatusInflicted(mon.seat, mon.name, self.id, cause.label, source.cite(cause)))


def inflict(state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
    """Gives the status to a Pokémon that has none."""
    return not mon.has_status() and overwrite_status(state, mon, status, cause, source)


def overwrite_status(state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
    if not mon.hp:
        return False
    if mon.types & status.immune_types and not (status.immune_types & POISON.bit and source.has(traits.CORRODES)):
        if cause.is_overt():
            unaffected(state, mon, status)
        return False
    for effect in state.effects(mon, hooks.BLOCKS_STATUS):
        if effect.blocks_status(state, mon, status, cause, source):
            return False
    for effect in state.effects(state.foe(mon), hooks.BLOCKS_FOE_STATUS):
        if effect.blocks_foe_status(state, mon, status, cause):
            return False
    if not status.begin(state, mon, cause, source):
        return False
    for effect in state.effects(mon, hooks.AFTER_STATUS):
        effect.after_status(state, mon, cause, source)
    if source is not mon:
        for effect in state.effects(source, hooks.AFTER_FOE_STATUS):
            effect.after_foe_status(state, source, status, cause)
    return True


def cure(state: State, mon: Pokemon, cause: Cause) -> bool:
    """Ends its status. `cause` is the status itself when it wears off."""
    if not mon.hp or not mon.has_status():
        return False
    label = "" if cause is mon.status else cause.tag
    state.log(StatusCured(mon.seat, mon.name, mon.status.id, label, mon.cite(cause)))
    mon.status = NO_CONDITION
    mon.status_count = 0
    state.refresh()
    return True
