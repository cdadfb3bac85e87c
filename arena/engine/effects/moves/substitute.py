"""Substitute and Shed Tail."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, marks, traits
from arena.engine.cause import DRAIN, Cause
from arena.engine.damage import roll_damage
from arena.engine.effects.moves.trapping import BOUND
from arena.engine.hit import Hit
from arena.engine.modifiers import rounded
from arena.engine.move import Move
from arena.engine.ops.announce import activate
from arena.engine.ops.hp import drain, lose_hp
from arena.engine.ops.volatiles import Volatile, attach, discard, end_volatile, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.strike import take_recoil


class Decoy(Volatile):
    """Its count is the HP that it has left."""

    traits: i64 = traits.BEHIND_DECOY

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        discard(state, mon, BOUND)
        attach(state, mon, state.apply(self, 0, mon.max_hp // 4), cause, source)
        lose_hp(state, mon, rounded(mon.max_hp, 2) if isinstance(cause, ShedTail) else mon.max_hp // 4, cause, mon)
        return True

    def takes_hit(self, hit: Hit) -> None:
        state, target = hit.state, hit.target
        entry = target.volatiles.get(self)
        damage = roll_damage(hit)
        if damage >= entry.count:
            damage = entry.count
            end_volatile(state, target, self)
        else:
            store(state, target, entry.with_count(entry.count - damage))
            activate(state, target, self)
        take_recoil(hit, damage)
        if hit.move.drain_share:
            drain(state, hit.user, (damage * hit.move.drain_share + 299) // 300, DRAIN)
        for effect in state.effects(target, hooks.ON_DECOY_HIT):
            effect.on_decoy_hit(hit)


DECOY: Final = Decoy("substitute")


class Substitute(Move):
    def works(self, hit: Hit) -> bool:
        return hit.user.hp * 4 > hit.user.max_hp > 1


class ShedTail(Move):
    """Pays half its user's HP for a substitute, and leaves it to the replacement."""

    passing: i64 = marks.SHEDDING

    def works(self, hit: Hit) -> bool:
        user = hit.user
        return hit.state.can_switch(user) and not user.volatiles.has(DECOY) and user.hp > rounded(user.max_hp, 2)
