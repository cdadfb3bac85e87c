"""Losing and regaining HP."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.cause import Cause
from arena.engine.modifiers import at_least_one, modify
from arena.engine.ops.announce import activate
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_protocol.events import Damaged, Healed

_BIGGER_DRAIN: Final = 5324
# Compiled code need not look a constant up.
_DAMAGED: Final = Damaged
_HEALED: Final = Healed


def fall(state: State, mon: Pokemon) -> None:
    """Drops it to 0 HP. The faint is announced when the action in progress allows."""
    if not mon.marked(marks.FALLING | marks.FAINTED):
        mon.hp = 0
        mon.marks = (mon.marks | marks.FALLING) & ~marks.LEAVING
        state.last_to_fall = mon.side


def lose_hp(state: State, mon: Pokemon, amount: i64, cause: Cause, source: Pokemon) -> i64:
    """A loss that nothing prevents, of at least 1. Returns how much it lost."""
    if not mon.hp:
        return 0
    amount = at_least_one(amount) if amount < mon.hp else mon.hp
    mon.hp -= amount
    state.log(_DAMAGED(mon.seat, mon.name, mon.hp, mon.max_hp, cause.label, source.cite(cause)))
    if not mon.hp:
        fall(state, mon)
    return amount


def hurt(state: State, mon: Pokemon, amount: i64, cause: Cause, source: Pokemon) -> i64:
    """Damage that is not a blow: poison, recoil, a hazard."""
    if mon.has(traits.NO_INDIRECT_DAMAGE):
        if cause is source.ability and mon.hp:
            activate(state, source, cause)
        return 0
    mon.marks |= marks.HURT
    return lose_hp(state, mon, amount, cause, source)


def take_blow(state: State, mon: Pokemon, amount: i64, cause: Cause, physical: bool) -> i64:
    """Damage from an attack or from confusion, which it may withstand."""
    for effect in state.effects(mon, hooks.SOAKS_BLOW):
        if effect.soaks_blow(state, mon, physical):
            return 0
    if amount >= mon.hp:
        for effect in state.effects(mon, hooks.WITHSTAND):
            if effect.withstand(state, mon):
                amount = mon.hp - 1
                break
    if not amount:
        state.log(_DAMAGED(mon.seat, mon.name, mon.hp, mon.max_hp, cause.label))
        return 0
    mon.marks |= marks.HURT
    return lose_hp(state, mon, amount, cause, mon)


def can_heal(mon: Pokemon) -> bool:
    return 0 < mon.hp < mon.max_hp and not mon.has(traits.NO_HEALING)


def gain_hp(state: State, mon: Pokemon, amount: i64, cause: Cause) -> None:
    """A gain that nothing prevents."""
    mon.hp = mon.hp + amount if mon.hp + amount < mon.max_hp else mon.max_hp
    state.log(_HEALED(mon.seat, mon.name, mon.hp, mon.max_hp, cause.label, mon.cite(cause)))


def heal(state: State, mon: Pokemon, amount: i64, cause: Cause) -> bool:
    """Heals at least 1, if it can be healed."""
    if not can_heal(mon):
        return False
    gain_hp(state, mon, at_least_one(amount), cause)
    return True


def heal_by_roots(state: State, mon: Pokemon, amount: i64, cause: Cause) -> bool:
    return heal(state, mon, modify(amount, _BIGGER_DRAIN) if mon.has(traits.DRAINS_MORE) else amount, cause)


def drain(state: State, mon: Pokemon, amount: i64, cause: Cause) -> bool:
    """Heals it with HP drawn from its foe."""
    foe = state.foe(mon)
    for effect in state.effects(foe, hooks.SPOILS_DRAIN):
        if effect.spoils_drain(state, foe, amount):
            return False
    return heal_by_roots(state, mon, amount, cause)
