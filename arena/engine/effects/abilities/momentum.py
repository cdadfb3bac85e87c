"""Abilities that build their holder up as it enters, stays, or sees others faint."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.abilities.presence import Unnerve
from arena.engine.effects.items.stages import MirrorHerb
from arena.engine.hit import Hit
from arena.engine.modifiers import UNCHANGED, Modifier, rounded
from arena.engine.ops.forms import is_form
from arena.engine.ops.identity import spend_ability
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, attach, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, MAX_STAGE, SPA, SPD, SPE, Stages, rises, stages


class Moxie(Ability):
    def on_knockout(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(ATK, 1), self, mon)


class ChillingNeigh(Moxie):
    pass


class GrimNeigh(Ability):
    def on_knockout(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(SPA, 1), self, mon)


class AsOneGlastrier(Unnerve):
    stat: i64 = ATK

    def on_knockout(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(self.stat, 1), self, mon)


class AsOneSpectrier(AsOneGlastrier):
    stat: i64 = SPA


class SoulHeart(Ability):
    def on_foe_faint(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(SPA, 1), self, mon)


class BattleBond(Ability):
    def on_knockout(self, state: State, mon: Pokemon) -> None:
        if is_form(mon, "greninjabond") and spend_ability(mon):
            boost(state, mon, stages(ATK, 1) | stages(SPA, 1) | stages(SPE, 1), self, mon)


class IntrepidSword(Ability):
    stat: i64 = ATK

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if spend_ability(mon):
            boost(state, mon, stages(self.stat, 1), self, mon)


class DauntlessShield(IntrepidSword):
    stat: i64 = DEF


class EmbodyAspectTeal(Ability):
    stat: i64 = SPE

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if mon.marked(marks.TERASTALLIZED):
            boost(state, mon, stages(self.stat, 1), self, mon)


class EmbodyAspectCornerstone(EmbodyAspectTeal):
    stat: i64 = DEF


class EmbodyAspectHearthflame(EmbodyAspectTeal):
    stat: i64 = ATK


class EmbodyAspectWellspring(EmbodyAspectTeal):
    stat: i64 = SPD


class SpeedBoost(Ability):
    upkeep_order: i64 = upkeep_order.LATE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if not mon.marked(marks.NEW):
            boost(state, mon, stages(SPE, 1), self, mon)


class Moody(Ability):
    """Each turn one stat rises two stages, and another falls one."""

    upkeep_order: i64 = upkeep_order.LATE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        rising = self._any(state, mon, [stat for stat in range(SPE + 1) if mon.stage(stat) < MAX_STAGE])
        falling = self._any(state, mon, [it for it in range(SPE + 1) if mon.stage(it) > -MAX_STAGE and it != rising])
        changes = (stages(rising, 2) if rising >= 0 else 0) | (stages(falling, -1) if falling >= 0 else 0)
        boost(state, mon, changes, self, mon)

    def _any(self, state: State, mon: Pokemon, stats: list[int]) -> int:
        return stats[state.below(mon, ABILITY_LUCK, len(stats))] if stats else -1


class Avenging(Volatile):
    """A tenth more power for each count."""

    passes = False
    shows_count = True

    def power_modifier(self, hit: Hit) -> Modifier:
        return (
            UNCHANGED
            if hit.user.has(traits.NO_ABILITY)
            else rounded(4096 * (10 + hit.user.volatiles.get(self).count), 10)
        )


AVENGING: Final = Avenging("supremeoverlord")


class SupremeOverlord(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if fallen := state.side_of(mon).faints():
            attach(state, mon, state.apply(AVENGING, 0, fallen if fallen < 5 else 5), self, mon)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, AVENGING)


class Watching(Volatile):
    """Its count is the foe's raises that are still to be copied."""

    silent = True
    secret = True
    passes = False


WATCHING: Final = Watching("opportunist")


class Opportunist(Ability):
    def after_foe_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        if rises(changes) and cause is not self and not isinstance(cause, MirrorHerb):
            store(state, mon, state.apply(WATCHING, 0, mon.volatiles.get(WATCHING).count + rises(changes)))

    def on_settle(self, state: State, mon: Pokemon) -> None:
        seen = mon.volatiles.get(WATCHING).count
        if discard(state, mon, WATCHING):
            boost(state, mon, seen, self, mon)
