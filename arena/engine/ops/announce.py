"""Events that change nothing but what is known."""

from arena.engine import shown
from arena.engine.cause import FAILED, UNDECIDED, Cause, Outcome
from arena.engine.hit import Hit
from arena.engine.move import NO_MOVE, Move
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_protocol.events import AbilityShown, Activated, CouldNotMove, Failed, ItemShown, Unaffected


def activate(state: State, mon: Pokemon, cause: Cause, move: Move = NO_MOVE) -> None:
    state.log(Activated(mon.seat, mon.name, cause.tag, mon.cite(cause), move.id))


def unaffected(state: State, mon: Pokemon, cause: Cause) -> None:
    """`cause` is what protects it, or the move itself for a plain immunity."""
    state.log(Unaffected(mon.seat, mon.name, cause.label, mon.cite(cause)))


def failed(state: State, mon: Pokemon) -> None:
    state.log(Failed(mon.seat, mon.name))


def shrug(hit: Hit) -> bool:
    """Always true, for `on_hit` to return: a failure that does not count for Stomping Tantrum."""
    failed(hit.state, hit.user)
    return True


def cannot_move(state: State, mon: Pokemon, cause: Cause, move: Move = NO_MOVE) -> bool:
    """Always false, for a `before_move` hook to return. Naming the move reveals it."""
    mon.shown |= mon.move_bit(move)
    state.log(CouldNotMove(mon.seat, mon.name, cause.tag, state.foe(mon).cite(cause), move.id))
    return False


def show_ability(state: State, mon: Pokemon) -> None:
    mon.cite(mon.ability)
    state.log(AbilityShown(mon.seat, mon.name, mon.ability.id))


def show_item(state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> None:
    mon.shown |= shown.ITEM
    if cause is mon.item:
        state.log(ItemShown(mon.seat, mon.name, mon.item.id))
    else:
        state.log(ItemShown(mon.seat, mon.name, mon.item.id, cause.tag, source.cite(cause) or source.seat))


def repel(hit: Hit, guard: Cause, applies: bool) -> Outcome:
    """The answer of a `guards` hook that gives an immunity."""
    if applies:
        unaffected(hit.state, hit.target, guard)
    return FAILED if applies else UNDECIDED


def ward_off(state: State, mon: Pokemon, guard: Cause, cause: Cause) -> bool:
    """Always true, for a hook that blocks a status or volatile condition to return."""
    if cause.is_overt():
        unaffected(state, mon, guard)
    return True


def stop_drop(state: State, mon: Pokemon, guard: Cause, cause: Cause) -> bool:
    """Always true, for `blocks_drop` to return. An attack's added effect is blocked in silence."""
    if cause.is_overt() or not isinstance(cause, Move):
        unaffected(state, mon, guard)
    return True
