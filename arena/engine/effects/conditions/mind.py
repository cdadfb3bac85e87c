"""Confusion, flinching and infatuation."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, hooks
from arena.engine.cause import Cause
from arena.engine.damage import base_damage, vary
from arena.engine.dice import DURATION, VOLATILE_CHECK
from arena.engine.hit import Hit
from arena.engine.modifiers import at_least_one
from arena.engine.move import Move, Secondary
from arena.engine.ops.announce import activate, cannot_move
from arena.engine.ops.hp import take_blow
from arena.engine.ops.volatiles import Tether, Volatile, attach, end_volatile, store
from arena.engine.pokemon import Pokemon
from arena.engine.records import SecondaryRecord
from arena.engine.state import State
from arena.engine.stats import ATK, DEF


class Confusion(Volatile):
    """For one to four tries at moving, it has a 33% chance of hitting itself instead."""

    check_order: i64 = check_order.CONFUSION

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        least: i64 = 3 if cause.id == "axekick" else 2
        return attach(state, mon, state.apply(self, 0, least + state.below(mon, DURATION, 6 - least)), cause, source)

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        entry = mon.volatiles.get(self)
        if entry.count <= 1:
            return end_volatile(state, mon, self)
        store(state, mon, entry.with_count(entry.count - 1))
        activate(state, mon, self)
        if not state.chance(mon, VOLATILE_CHECK, 33, 100):
            return True
        damage = base_damage(mon.build.level, 40, mon.staged_stat(ATK), mon.staged_stat(DEF))
        take_blow(state, mon, at_least_one(vary(state, mon, damage)), self, False)
        return False


class Flinch(Volatile):
    turns: i64 = 1
    silent = True
    secret = True
    check_order: i64 = check_order.FLINCH

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        cannot_move(state, mon, self)
        for effect in state.effects(mon, hooks.ON_FLINCH):
            effect.on_flinch(state, mon)
        return False


class Infatuation(Tether):
    """Needs opposite genders. It fails to move half the time, while the foe stays in."""

    check_order: i64 = check_order.INFATUATION

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return are_opposite(state, mon, source) and super().begin(state, mon, cause, source)

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        activate(state, mon, self)
        return not state.chance(mon, VOLATILE_CHECK, 1, 2) or cannot_move(state, mon, self)


def are_opposite(state: State, first: Pokemon, second: Pokemon) -> bool:
    return state.setup.gender_of(first) + state.setup.gender_of(second) in ("MF", "FM")


CONFUSION: Final = Confusion("confusion")
FLINCH: Final = Flinch("flinch")
INFATUATION: Final = Infatuation("attract")
_LENT_FLINCH: Final = Secondary(SecondaryRecord(10, volatile=FLINCH.id))


def lend_flinch(hit: Hit) -> None:
    """Gives a 10% chance of a flinch to an attack that has none of its own."""
    if hit.drops_secondaries or not any(secondary.volatile is FLINCH for secondary in hit.move.secondaries):
        hit.lent_secondary = _LENT_FLINCH
