"""Abilities that guard stat stages, or change them."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.hit import Hit
from arena.engine.move import NO_MOVE
from arena.engine.ops.announce import show_ability, stop_drop, unaffected
from arena.engine.ops.identity import spend_ability
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ACCURACY, ATK, DEF, EVASION, SPA, SPD, at_stage, stages


class ClearBody(Ability):
    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        return stop_drop(state, mon, self, cause)


class HyperCutter(Ability):
    stat: i64 = ATK

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        return stat == self.stat and stop_drop(state, mon, self, cause)


class BigPecks(HyperCutter):
    stat: i64 = DEF


class KeenEye(HyperCutter):
    stat: i64 = ACCURACY

    def modify_hit(self, hit: Hit) -> None:
        hit.ignores_evasion = True


class Illuminate(KeenEye):
    pass


def _daunt(state: State, mon: Pokemon, stat: i64) -> None:
    foe = state.foe(mon)
    if not foe.hp:
        return
    show_ability(state, mon)
    if foe.has(traits.BEHIND_DECOY):
        unaffected(state, foe, NO_MOVE)
    else:
        boost(state, foe, stages(stat, -1), mon.ability, mon)


class Intimidate(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        _daunt(state, mon, ATK)


class Unintimidated(Ability):
    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        return isinstance(cause, Intimidate) and stop_drop(state, mon, self, cause)


class Scrappy(Unintimidated):
    def modify_hit(self, hit: Hit) -> None:
        hit.ignores_ghost_immunity = True


class Defiant(Ability):
    stat: i64 = ATK

    def after_drop(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(self.stat, 2), self, mon)


class Competitive(Defiant):
    stat: i64 = SPA


class Download(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp:
            # Under Wonder Room it reads the defences unswapped, but with each other's stages.
            swap: i64 = 2 if foe.has(traits.SWAPPED_DEFENSES) else 0
            defense = at_stage(foe.body.stat(DEF), foe.stage(DEF ^ swap))
            special_defense = at_stage(foe.body.stat(SPD), foe.stage(SPD ^ swap))
            boost(state, mon, stages(SPA if defense >= special_defense else ATK, 1), self, mon)


class Simple(Ability):
    traits: i64 = traits.DOUBLED_STAGES


class WhiteSmoke(ClearBody):
    pass


class FullMetalBody(ClearBody):
    pass


class MindsEye(KeenEye):
    def modify_hit(self, hit: Hit) -> None:
        super().modify_hit(hit)
        hit.ignores_ghost_immunity = True


class Contrary(Ability):
    traits: i64 = traits.INVERTED_STAGES


class GuardDog(Ability):
    traits: i64 = traits.ROOTED

    def precedence(self, hook: i64) -> i64:
        return -2

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        if isinstance(cause, Intimidate):
            boost(state, mon, stages(ATK, 1), self, mon)
        return isinstance(cause, Intimidate)


class MirrorArmor(Ability):
    traits: i64 = traits.MIRRORS_DROPS

    def blocks_drop(self, state: State, mon: Pokemon, stat: i64, change: i64, cause: Cause) -> bool:
        if cause is not self and state.foe(mon).hp:
            show_ability(state, mon)
            boost(state, state.foe(mon), stages(stat, change), self, mon)
        return cause is not self


class SupersweetSyrup(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if spend_ability(mon):
            _daunt(state, mon, EVASION)
