"""Abilities that guard stat stages, or change them."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.hit import Hit
from arena.engine.move import NO_MOVE, PHYSICAL
from arena.engine.ops.announce import show_ability, stop_drop, unaffected
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ACCURACY, ATK, DEF, MAX_STAGE, SPA, SPD, SPE, Stages, at_stage, stages
from arena.engine.types import BUG, DARK, GHOST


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


class Intimidate(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if not foe.hp:
            return
        show_ability(state, mon)
        if foe.has(traits.BEHIND_DECOY):
            unaffected(state, foe, NO_MOVE)
        else:
            boost(state, foe, stages(ATK, -1), self, mon)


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


class Steadfast(Ability):
    def on_flinch(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(SPE, 1), self, mon)


class AngerPoint(Ability):
    def on_hit_landed(self, hit: Hit) -> None:
        if hit.critical:
            boost(hit.state, hit.target, stages(ATK, 2 * MAX_STAGE), self, hit.target)


class Justified(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.type is DARK:
            boost(hit.state, hit.target, stages(ATK, 1), self, hit.target)


class Rattled(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.type is DARK or hit.type is BUG or hit.type is GHOST:
            boost(hit.state, hit.target, stages(SPE, 1), self, hit.target)

    def after_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        if changes and isinstance(cause, Intimidate):
            boost(state, mon, stages(SPE, 1), self, mon)


class WeakArmor(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.category == PHYSICAL:
            boost(hit.state, hit.target, stages(DEF, -1) | stages(SPE, 2), self, hit.target)
