"""Abilities that make, need or cancel weather."""

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.effects.abilities.immunity import Absorber
from arena.engine.effects.conditions.statuses import SLEEP
from arena.engine.effects.conditions.weather import RAIN, SAND, SNOW, SUN, weather_on
from arena.engine.hit import Hit
from arena.engine.modifiers import (
    DOUBLE,
    FIFTH_LESS,
    HALF_MORE,
    QUARTER_MORE,
    THIRD_MORE,
    THREE_TENTHS_MORE,
    UNCHANGED,
    Modifier,
)
from arena.engine.move import PHYSICAL, SPECIAL
from arena.engine.ops.announce import activate, show_ability, ward_off
from arena.engine.ops.field import add_field_condition, climate_changed
from arena.engine.ops.hp import heal, hurt
from arena.engine.ops.status import cure
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import FIRE, WATER


class Drought(Ability):
    weather: Condition = SUN

    def on_entry(self, state: State, mon: Pokemon) -> None:
        add_field_condition(state, self.weather, self, mon)


class Drizzle(Drought):
    weather: Condition = RAIN


class SandStream(Drought):
    weather: Condition = SAND


class SnowWarning(Drought):
    weather: Condition = SNOW


class CloudNine(Ability):
    traits: i64 = traits.SUPPRESSES_WEATHER

    def on_entry(self, state: State, mon: Pokemon) -> None:
        show_ability(state, mon)
        climate_changed(state)

    def on_gain(self, state: State, mon: Pokemon) -> None:
        climate_changed(state)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        climate_changed(state)


class AirLock(CloudNine):
    pass


class Chlorophyll(Ability):
    weather: Condition = SUN

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return DOUBLE if weather_on(state, mon) is self.weather else UNCHANGED


class SwiftSwim(Chlorophyll):
    weather: Condition = RAIN


class SandRush(Chlorophyll):
    weather: Condition = SAND
    traits: i64 = traits.WEATHERPROOF


class SnowCloak(Ability):
    weather: Condition = SNOW

    def foe_accuracy_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_LESS if hit.state.weather is self.weather else UNCHANGED


class SandVeil(SnowCloak):
    weather: Condition = SAND
    traits: i64 = traits.WEATHERPROOF


class SandForce(Ability):
    traits: i64 = traits.WEATHERPROOF

    def power_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if hit.state.weather is SAND and hit.type.bit & SAND.immune_types else UNCHANGED


class RainDish(Ability):
    upkeep_order: i64 = upkeep_order.WEATHER
    weather: Condition = RAIN

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if weather_on(state, mon) is self.weather:
            heal(state, mon, mon.max_hp // 16, self)


class IceBody(RainDish):
    weather: Condition = SNOW


class SolarPower(Ability):
    upkeep_order: i64 = upkeep_order.WEATHER

    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == SPECIAL and weather_on(hit.state, hit.user) is SUN else UNCHANGED

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if weather_on(state, mon) is SUN:
            hurt(state, mon, mon.max_hp // 8, self, mon)


class DrySkin(Absorber):
    type = WATER
    upkeep_order: i64 = upkeep_order.WEATHER

    def foe_power_modifier(self, hit: Hit) -> Modifier:
        return QUARTER_MORE if hit.type is FIRE else UNCHANGED

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        weather = weather_on(state, mon)
        if weather is RAIN:
            heal(state, mon, mon.max_hp // 8, self)
        elif weather is SUN:
            hurt(state, mon, mon.max_hp // 8, self, mon)


class Hydration(Ability):
    upkeep_order: i64 = upkeep_order.RECOVERY

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if weather_on(state, mon) is RAIN:
            cure(state, mon, self)


class LeafGuard(Ability):
    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return weather_on(state, mon) is SUN and (source is mon or ward_off(state, mon, self, cause))

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return volatile.id == "yawn" and self.blocks_status(state, mon, SLEEP, cause, source)


class SlushRush(Chlorophyll):
    weather: Condition = SNOW


class SandSpit(Ability):
    weather: Condition = SAND

    def on_damaged(self, hit: Hit) -> None:
        add_field_condition(hit.state, self.weather, self, hit.target)


class OrichalcumPulse(Drought):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if not add_field_condition(state, SUN, self, mon):
            activate(state, mon, self)

    def attack_modifier(self, hit: Hit) -> Modifier:
        return THIRD_MORE if hit.category == PHYSICAL and weather_on(hit.state, hit.user) is SUN else UNCHANGED
