"""Abilities that make their holder stronger when it is hit."""

from arena.engine import marks
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.effects.abilities.stages import Intimidate
from arena.engine.effects.conditions.screens import TAILWIND
from arena.engine.effects.moves.poise import CHARGED
from arena.engine.hit import Hit
from arena.engine.move import PHYSICAL
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import add_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, MAX_STAGE, SPA, SPD, SPE, Stages, stages
from arena.engine.types import BUG, DARK, FIRE, GHOST, WATER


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


class Stamina(Ability):
    def on_damaged(self, hit: Hit) -> None:
        boost(hit.state, hit.target, stages(DEF, 1), self, hit.target)


class SteamEngine(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.type is FIRE or hit.type is WATER:
            boost(hit.state, hit.target, stages(SPE, 6), self, hit.target)


class WaterCompaction(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if hit.type is WATER:
            boost(hit.state, hit.target, stages(DEF, 2), self, hit.target)


class Berserk(Ability):
    """Answers an attack that takes its holder to half HP or below, before any berry can heal it."""

    def changes(self) -> Stages:
        return stages(SPA, 1)

    def on_hit_landed(self, hit: Hit) -> None:
        if hit.most_hits == 1 and not hit.drops_secondaries:
            hit.target.marks |= marks.BRISTLING

    def after_hits_taken(self, hit: Hit) -> None:
        target = hit.target
        target.marks &= ~marks.BRISTLING
        if target.hp * 2 <= target.max_hp < (target.hp + hit.total_damage) * 2:
            boost(hit.state, target, self.changes(), self, target)


class AngerShell(Berserk):
    def changes(self) -> Stages:
        return stages(ATK, 1) | stages(SPA, 1) | stages(SPE, 1) | stages(DEF, -1) | stages(SPD, -1)


class Electromorphosis(Ability):
    def on_damaged(self, hit: Hit) -> None:
        add_volatile(hit.state, hit.target, CHARGED, self, hit.target)


class WindPower(Ability):
    def on_damaged(self, hit: Hit) -> None:
        if "wind" in hit.move.flags:
            add_volatile(hit.state, hit.target, CHARGED, self, hit.target)

    def after_side_condition(self, state: State, mon: Pokemon, condition: Condition) -> None:
        if condition is TAILWIND:
            add_volatile(state, mon, CHARGED, self, mon)
