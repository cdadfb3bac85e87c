"""Stockpile, Spit Up and Swallow."""

from typing import Final

from mypy_extensions import i64

from arena.engine.applied import Applied
from arena.engine.cause import Cause
from arena.engine.hit import Hit
from arena.engine.modifiers import modify
from arena.engine.move import NO_MOVE, Move
from arena.engine.ops.hp import heal
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, attach, discard, end_volatile, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPD, stages


class Stockpiled(Volatile):
    """Its count is the layers, up to three."""

    passes = False
    shows_count = True

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return self.renew(state, mon, cause, source)

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        layers = mon.volatiles.get(self).count
        if layers == 3:
            return False
        attach(state, mon, state.apply(self, 0, layers + 1), cause, source)
        defense, special_defense = mon.stage(DEF), mon.stage(SPD)
        boost(state, mon, stages(DEF, 1) | stages(SPD, 1), cause, mon)
        lent = mon.volatiles.get(LENT_STAGES).count
        lent += (1 if mon.stage(DEF) != defense else 0) + (4 if mon.stage(SPD) != special_defense else 0)
        store(state, mon, state.apply(LENT_STAGES, 0, lent))
        return True

    def on_end(self, state: State, mon: Pokemon, entry: Applied) -> None:
        lent = mon.volatiles.get(LENT_STAGES).count
        discard(state, mon, LENT_STAGES)
        boost(state, mon, stages(DEF, -(lent & 3)) | stages(SPD, -(lent >> 2)), NO_MOVE, mon)


class LentStages(Volatile):
    """Counts, in two bits for each defence, the stages that Stockpile really gave: all that it takes back."""

    passes = False
    secret = True


STOCKPILED: Final = Stockpiled("stockpile")
LENT_STAGES: Final = LentStages("stockpilestages")


class Stockpile(Move):
    pass


class SpitUp(Move):
    def works(self, hit: Hit) -> bool:
        return hit.user.volatiles.has(STOCKPILED)

    def base_power(self, hit: Hit) -> i64:
        return 100 * hit.user.volatiles.get(STOCKPILED).count

    def after_move(self, hit: Hit) -> None:
        end_volatile(hit.state, hit.user, STOCKPILED)


class Swallow(SpitUp):
    def on_hit(self, hit: Hit) -> bool:
        heal(hit.state, hit.user, modify(hit.user.max_hp, 512 << hit.user.volatiles.get(STOCKPILED).count), self)
        return True
