"""Items that are used up to change stat stages."""

from mypy_extensions import i64

from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.effects.abilities.stages import Intimidate
from arena.engine.effects.conditions.rooms import TRICK_ROOM
from arena.engine.effects.conditions.terrain import ELECTRIC_TERRAIN, GRASSY_TERRAIN, MISTY_TERRAIN, PSYCHIC_TERRAIN
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.ops.items import use_item
from arena.engine.ops.stages import boost, set_stages
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, MAX_STAGE, SPA, SPD, SPE, Stages, has_drop, rises, stages
from arena.engine.types import ELECTRIC, ICE, WATER, Type


class Booster(Item):
    def spend(self, state: State, mon: Pokemon, changes: Stages) -> None:
        if use_item(state, mon):
            boost(state, mon, changes, self, mon)


class AbsorbBulb(Booster):
    type: Type = WATER
    stat: i64 = SPA

    def on_damaged(self, hit: Hit) -> None:
        if hit.type is self.type:
            self.spend(hit.state, hit.target, stages(self.stat, 1))


class CellBattery(AbsorbBulb):
    type = ELECTRIC
    stat: i64 = ATK


class LuminousMoss(AbsorbBulb):
    stat: i64 = SPD


class Snowball(AbsorbBulb):
    type = ICE
    stat: i64 = ATK


class WeaknessPolicy(Booster):
    def on_damaged(self, hit: Hit) -> None:
        if hit.effectiveness > 0:
            self.spend(hit.state, hit.target, stages(ATK, 2) | stages(SPA, 2))


class BlunderPolicy(Booster):
    def on_miss(self, hit: Hit) -> None:
        if not hit.plain_accuracy:
            self.spend(hit.state, hit.user, stages(SPE, 2))


class ThroatSpray(Booster):
    def after_hits_dealt(self, hit: Hit) -> None:
        if hit.move.sound:
            self.spend(hit.state, hit.user, stages(SPA, 1))


class AdrenalineOrb(Booster):
    """Answers Intimidate even when that is blocked, but not when Attack can fall no further."""

    def after_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        if isinstance(cause, Intimidate) and mon.stage(SPE) < MAX_STAGE and (changes or mon.stage(ATK) > -MAX_STAGE):
            self.spend(state, mon, stages(SPE, 1))


class ElectricSeed(Booster):
    entry_order: i64 = 1
    condition: Condition = ELECTRIC_TERRAIN
    stat: i64 = DEF
    amount: i64 = 1

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if state.field.has(self.condition):
            self.spend(state, mon, stages(self.stat, self.amount))

    def on_field_change(self, state: State, mon: Pokemon, condition: Condition) -> None:
        self.on_entry(state, mon)


class GrassySeed(ElectricSeed):
    condition: Condition = GRASSY_TERRAIN


class MistySeed(ElectricSeed):
    condition: Condition = MISTY_TERRAIN
    stat: i64 = SPD


class PsychicSeed(ElectricSeed):
    condition: Condition = PSYCHIC_TERRAIN
    stat: i64 = SPD


class RoomService(ElectricSeed):
    condition: Condition = TRICK_ROOM
    stat: i64 = SPE
    amount: i64 = -1


class WhiteHerb(Item):
    def on_settle(self, state: State, mon: Pokemon) -> None:
        if has_drop(mon.stages) and use_item(state, mon):
            set_stages(state, mon, rises(mon.stages), self)

    def on_gain(self, state: State, mon: Pokemon) -> None:
        self.on_settle(state, mon)

    def on_flung(self, hit: Hit) -> None:
        if has_drop(hit.target.stages):
            set_stages(hit.state, hit.target, rises(hit.target.stages), hit.move)


class MirrorHerb(Booster):
    """Copies the foe's raises once the move or entry that made them is over."""

    def after_foe_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        if cause is not self and cause.id != "opportunist":
            mon.noticed += rises(changes)

    def on_settle(self, state: State, mon: Pokemon) -> None:
        if mon.noticed:
            self.spend(state, mon, mon.noticed)
