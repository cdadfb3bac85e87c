"""Sun, rain, sand and snow."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits, upkeep_order
from arena.engine.cause import Cause
from arena.engine.condition import NO_CONDITION, WEATHER, Condition
from arena.engine.effects.conditions.statuses import FREEZE
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF, HALF_MORE, UNCHANGED, Modifier, modify
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.hp import hurt
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPD
from arena.engine.types import FIRE, GROUND, ICE, ROCK, STEEL, WATER


class Weather(FieldCondition):
    group: i64 = WEATHER
    upkeep_order: i64 = upkeep_order.WEATHER

    def ending_order(self) -> i64:
        return upkeep_order.WEATHER_ENDS


class Sun(Weather):
    def weather_modifier(self, hit: Hit) -> Modifier:
        if hit.move.id == "hydrosteam" and not hit.user.has(traits.SHELTERED):
            return HALF_MORE
        if hit.target.has(traits.SHELTERED):
            return UNCHANGED
        return HALF_MORE if hit.type is FIRE else HALF if hit.type is WATER else UNCHANGED

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return status is FREEZE and not mon.has(traits.SHELTERED)


class Rain(Weather):
    def weather_modifier(self, hit: Hit) -> Modifier:
        if hit.target.has(traits.SHELTERED):
            return UNCHANGED
        return HALF_MORE if hit.type is WATER else HALF if hit.type is FIRE else UNCHANGED


class Sand(Weather):
    immune_types: i64 = ROCK.bit | GROUND.bit | STEEL.bit

    def raw_defense(self, hit: Hit, defense: i64) -> i64:
        return modify(defense, HALF_MORE) if hit.defense_stat == SPD and hit.target.has_type(ROCK) else defense

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if not mon.types & self.immune_types and not mon.has(traits.WEATHERPROOF):
            hurt(state, mon, mon.max_hp // 16, self, mon)


class Snow(Weather):
    def raw_defense(self, hit: Hit, defense: i64) -> i64:
        return modify(defense, HALF_MORE) if hit.defense_stat == DEF and hit.target.has_type(ICE) else defense


SUN: Final = Sun("sunnyday")
RAIN: Final = Rain("raindance")
SAND: Final = Sand("sandstorm")
SNOW: Final = Snow("snowscape")


def weather_on(state: State, mon: Pokemon) -> Condition:
    """The weather that this Pokémon feels."""
    weather = state.weather
    return NO_CONDITION if mon.has(traits.SHELTERED) and (weather is SUN or weather is RAIN) else weather
