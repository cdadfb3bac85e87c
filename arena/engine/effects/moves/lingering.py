"""Moves that go on working at the end of later turns."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, traits, upkeep_order
from arena.engine.applied import Applied
from arena.engine.cause import UNDECIDED, Cause
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.hit import Hit
from arena.engine.move import NO_MOVE, SELF, Move
from arena.engine.ops.hp import drain, fall, heal_by_roots, hurt, lose_hp
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import Tether, Volatile, add_volatile, attach
from arena.engine.pokemon import Pokemon
from arena.engine.reach import get_through
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPE, Stages, stages
from arena.engine.types import FIRE, GHOST, GRASS, STEEL, WATER


class Seeded(Volatile):
    upkeep_order: i64 = upkeep_order.LEECH_SEED

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp and (sapped := hurt(state, mon, mon.max_hp // 8, self, foe)):
            drain(state, foe, sapped, self)


class LeechSeed(Move):
    def affects(self, hit: Hit) -> bool:
        return not hit.target.has_type(GRASS)


class Cursed(Volatile):
    upkeep_order: i64 = upkeep_order.CURSE

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        if source is mon:
            return False
        super().begin(state, mon, cause, source)
        lose_hp(state, source, source.max_hp // 2, cause, source)
        return True

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        hurt(state, mon, mon.max_hp // 4, self, mon)


class Curse(Move):
    """A Ghost pays half its HP to curse the foe; any other user trades Speed for Attack and Defense."""

    def prepare(self, hit: Hit) -> None:
        if not hit.user.has_type(GHOST):
            hit.aim = SELF
            hit.target = hit.user

    def stage_changes(self, hit: Hit) -> Stages:
        return stages(SPE, -1) | stages(ATK, 1) | stages(DEF, 1) if hit.aim == SELF else 0

    def on_hit(self, hit: Hit) -> bool:
        return hit.aim == SELF


class Drowsy(Volatile):
    turns: i64 = 2
    passes = False
    upkeep_order: i64 = upkeep_order.YAWN

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        inflict(state, mon, SLEEP, self, state.foe(mon))


class Yawn(Move):
    def connects(self, hit: Hit) -> bool:
        return not hit.target.has_status()


class Perishing(Volatile):
    """Its count is the one last announced."""

    turns: i64 = 4
    shows_count = True
    upkeep_order: i64 = upkeep_order.PERISH_SONG

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return attach(state, mon, state.apply(self, self.turns, self.turns), cause, source)

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        entry = mon.volatiles.get(self)
        attach(state, mon, entry.with_count(entry.count - 1), NO_MOVE, mon)

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        fall(state, mon)


class PerishSong(Move):
    def on_hit(self, hit: Hit) -> bool:
        state, user, foe = hit.state, hit.user, hit.state.foe(hit.user)
        heard = add_volatile(state, user, PERISHING, self, user)
        if not foe.hp:
            return heard
        stopped = get_through(Hit(state, user, foe, self, 0)) != UNDECIDED
        return stopped or add_volatile(state, foe, PERISHING, self, user) or heard


class Ringed(Volatile):
    upkeep_order: i64 = upkeep_order.AQUA_RING

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        heal_by_roots(state, mon, mon.max_hp // 16, self)


class Rooted(Ringed):
    traits: i64 = traits.ROOTED | traits.PULLED_DOWN
    upkeep_order: i64 = upkeep_order.INGRAIN

    def traps(self, mon: Pokemon) -> bool:
        return True


SEEDED: Final = Seeded("leechseed")
PERISHING: Final = Perishing("perishsong")
Cursed("curse")
Drowsy("yawn")
Ringed("aquaring")
Rooted("ingrain")


class Salted(Volatile):
    passes = False
    upkeep_order: i64 = upkeep_order.BINDING

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        hurt(state, mon, mon.max_hp // (4 if mon.has_type(WATER) or mon.has_type(STEEL) else 8), self, mon)


class Syrupy(Tether):
    """Loses a stage of Speed at the end of three turns."""

    turns: i64 = 4
    upkeep_order: i64 = upkeep_order.SYRUP

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(SPE, -1), self, state.foe(mon))


class Tarred(Volatile):
    """Fire moves are twice as effective against it. It does not stick to a terastallized Pokémon."""

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return not mon.marked(marks.TERASTALLIZED) and super().begin(state, mon, cause, source)

    def effectiveness_taken(self, hit: Hit, doublings: i64) -> i64:
        return doublings + 1 if hit.type is FIRE else doublings


Salted("saltcure")
Syrupy("syrupbomb")
Tarred("tarshot")
