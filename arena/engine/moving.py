"""A Pokémon's go at using a move, from the checks on the user to the clean-up."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, hooks, marks, traits
from arena.engine.cause import FAILED, FIZZLED, LOCKED, NO_PP, UNDECIDED, WORKED, Cause, Outcome
from arena.engine.checkpoints import is_over, settle
from arena.engine.effect import Effect
from arena.engine.hit import Hit
from arena.engine.move import ALLY, FIELD, FOE, FOE_SIDE, NO_MOVE, Move
from arena.engine.ops.announce import cannot_move, failed
from arena.engine.order import priority
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.strike import strike
from arena_protocol.events import MoveUsed

_MOVE_USED: Final = MoveUsed  # Compiled code need not look a constant up.


def forced_move(state: State, mon: Pokemon) -> Move | None:
    for effect in state.effects(mon, hooks.FORCED_MOVE):
        move = effect.forced_move(mon)
        if move is not None:
            return move
    return None


def take_move(state: State, mon: Pokemon, move: Move) -> None:
    mon.marks |= marks.HAS_ACTED_TWICE if mon.marked(marks.HAS_ACTED) else marks.HAS_ACTED
    urgency = priority(state, mon, move)
    for effect in state.effects(mon, hooks.REPLACE_MOVE):
        move = effect.replace_move(mon, move)
    if not _can_move(state, mon, move):
        _interrupt(state, mon, move)
        return
    locked = forced_move(state, mon) is not None
    if not move.can_start(state, mon) or not (locked or _pay(state, mon, move)):
        mon.marks |= marks.MOVE_FAILED
        return
    mon.last_move = move
    _use(prepare_hit(state, mon, move, urgency), LOCKED.tag if locked else "", NO_MOVE if locked else move)
    settle(state)
    foe = state.foe(mon)
    if foe.hooks & hooks.AFTER_FOE_MOVE and mon.marked(marks.MOVE_WORKED) and not is_over(state):
        for effect in state.effects(foe, hooks.AFTER_FOE_MOVE):
            effect.after_foe_move(state, foe, state.last_move)


def take_extra_move(state: State, mon: Pokemon, move: Move, cause: Cause) -> None:
    """Out of turn, and at no cost in PP."""
    mon.marks |= marks.HAS_ACTED_TWICE if mon.marked(marks.HAS_ACTED) else marks.HAS_ACTED
    if _can_move(state, mon, move):
        _use(prepare_hit(state, mon, move, move.priority), cause.tag, NO_MOVE)
        settle(state)
    else:
        _interrupt(state, mon, move)


def bounce_move(hit: Hit, cause: Cause) -> None:
    """The target uses the move in return."""
    back = prepare_hit(hit.state, hit.target, hit.move, hit.priority, True)
    back.bounced = True
    _use(back, cause.tag, NO_MOVE)


def _interrupt(state: State, mon: Pokemon, move: Move) -> None:
    mon.marks |= marks.MOVE_FAILED
    for effect in state.effects(mon, hooks.ON_INTERRUPT):
        effect.on_interrupt(state, mon, move)


def call_move(caller: Hit, move: Move) -> None:
    """Uses `move` in the place of the move that calls it."""
    caller.handed_on = True
    hit = prepare_hit(caller.state, caller.user, move, caller.priority, True)
    _use(hit, caller.move.tag, caller.move)


def prepare_hit(state: State, user: Pokemon, move: Move, urgency: i64, called: bool = False) -> Hit:
    """The move as this user would use it now. It changes nothing in the state."""
    hit = Hit(state, user, state.foe(user) if move.aim == FOE or move.aim == FOE_SIDE else user, move, urgency)
    hit.called = called
    move.prepare(hit)
    for effect in state.effects(user, hooks.MODIFY_HIT):
        effect.modify_hit(hit)
    return hit


def _can_move(state: State, mon: Pokemon, move: Move) -> bool:
    foe = state.foe(mon)
    ban = foe_ban(state, foe, move)
    for effect in state.effects(mon, hooks.BEFORE_MOVE):
        if (ban is None or effect.check_order < check_order.FOE_BAN) and not effect.before_move(state, mon, move):
            return False
    if ban is not None:
        foe.shown |= foe.move_bit(move)
        return cannot_move(state, mon, ban, move)
    return True


def foe_ban(state: State, foe: Pokemon, move: Move) -> Effect | None:
    """The effect of `foe` that bars the other side from using this move."""
    for effect in state.effects(foe, hooks.ALLOWS_FOE_MOVE):
        if not effect.allows_foe_move(state, foe, move):
            return effect
    return None


def _pay(state: State, mon: Pokemon, move: Move) -> bool:
    return move.is_free or mon.spend_pp(move, 1) or cannot_move(state, mon, NO_PP, move)


def _use(hit: Hit, cause: str, payer: Move) -> None:
    state, user, move = hit.state, hit.user, hit.move
    for effect in state.effects(user, hooks.ON_USE):
        effect.on_use(hit)
    if hit.breaks_abilities or user.has(traits.BREAKS_ABILITIES):
        state.breaker = user.side
        state.refresh()
    user.last_type = hit.type
    state.log(_MOVE_USED(user.seat, user.name, move.id, cause))
    if state.foe(user).has(traits.TAXES_PP) and (hit.aim == FOE or hit.aim == FIELD or "mustpressure" in move.flags):
        user.spend_pp(payer, 1)
    outcome = _launch(hit)
    if hit.handed_on:
        return
    user.marks &= ~(marks.MOVE_WORKED | marks.MOVE_FAILED)
    if outcome == WORKED:
        user.marks |= marks.MOVE_WORKED
    elif outcome == FAILED:
        user.marks |= marks.MOVE_FAILED
    if hit.bounced:
        return
    state.last_move = move
    move.after_move(hit)
    for effect in state.effects(user, hooks.AFTER_MOVE):
        effect.after_move(hit)


def _launch(hit: Hit) -> Outcome:
    state, user, move = hit.state, hit.user, hit.move
    if _is_stopped_by(hit, user) or _is_stopped_by(hit, state.foe(user)):
        return FAILED
    outcome = move.launch(hit)
    if outcome != FIZZLED:
        for effect in state.effects(user, hooks.ON_LAUNCH):
            effect.on_launch(hit)
    if outcome != UNDECIDED:
        return outcome
    if hit.aim == ALLY or (hit.aim == FOE and not hit.target.hp):
        failed(state, user)
        return FAILED
    outcome = strike(hit)
    if outcome != WORKED:
        move.on_fail(hit)
    elif not hit.drops_secondaries:
        for effect in state.effects(user, hooks.AFTER_HITS_DEALT):
            effect.after_hits_dealt(hit)
    return outcome


def _is_stopped_by(hit: Hit, mon: Pokemon) -> bool:
    return any(effect.stops_move(hit, mon) for effect in hit.state.effects(mon, hooks.STOPS_MOVE))
