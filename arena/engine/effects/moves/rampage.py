"""Moves that go on by themselves for several turns."""

from typing import Final

from mypy_extensions import i64

from arena.engine import upkeep_order
from arena.engine.applied import Applied
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.dice import DURATION
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.effects.moves.poise import CURLED
from arena.engine.effects.moves.restrictions import THROAT_CHOPPED
from arena.engine.hit import Hit
from arena.engine.move import Move, as_move
from arena.engine.ops.announce import ward_off
from arena.engine.ops.status import cure
from arena.engine.ops.volatiles import Volatile, add_volatile, attach, discard, end_volatile, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


class Repeating(Volatile):
    silent = True
    passes = False

    def forced_move(self, mon: Pokemon) -> Move | None:
        return mon.volatiles.get(self).move


class Rampage(Repeating):
    """Two or three turns, then confusion. It lasts one turn at a time; its count is the turn that it should end on."""

    secret = True

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        last_turn = state.turn + 1 + state.below(mon, DURATION, 2)
        return attach(state, mon, state.apply(self, 2, last_turn, as_move(cause)), cause, source)

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        entry = mon.volatiles.get(self)
        if state.turn < entry.count:
            store(state, mon, entry.with_end(state.turn + 1))
        return True

    def after_move(self, hit: Hit) -> None:
        if hit.user.volatiles.get(self).until == hit.state.turn:
            end_volatile(hit.state, hit.user, self)

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if mon.status is SLEEP:
            discard(state, mon, self)

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        if state.turn >= entry.count:
            add_volatile(state, mon, CONFUSION, self, mon)


class Uproaring(Repeating):
    """Three turns in which nobody can fall asleep."""

    turns: i64 = 3
    silent = False
    upkeep_order: i64 = upkeep_order.LATE

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return attach(state, mon, state.apply(self, self.turns, 0, as_move(cause)), cause, source)

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if mon.volatiles.has(THROAT_CHOPPED):
            end_volatile(state, mon, self)

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return self.blocks_foe_status(state, mon, status, cause)

    def blocks_foe_status(self, state: State, foe: Pokemon, status: Condition, cause: Cause) -> bool:
        return status is SLEEP and ward_off(state, foe, self, cause)


class Rolling(Repeating):
    """Its count is the hits so far."""

    turns: i64 = 2
    shows_count = True


Rampage("lockedmove")
Uproaring("uproar")
ROLLING: Final = Rolling("rollout")


class Uproar(Move):
    def connects(self, hit: Hit) -> bool:
        for mon in [hit.user, hit.target]:
            if mon.status is SLEEP:
                cure(hit.state, mon, SLEEP)
        return True


class Rollout(Move):
    """Doubles with each hit for up to five turns, and again after Defense Curl."""

    def base_power(self, hit: Hit) -> i64:
        power = self.power << hit.user.volatiles.get(ROLLING).count
        return power * 2 if hit.user.volatiles.has(CURLED) else power

    def after_hits(self, hit: Hit) -> None:
        hits = hit.user.volatiles.get(ROLLING).count + 1
        if hits < 5 and hit.user.hp and not (hit.called and hit.user.status is SLEEP):
            store(hit.state, hit.user, hit.state.apply(ROLLING, ROLLING.turns, hits, self))
