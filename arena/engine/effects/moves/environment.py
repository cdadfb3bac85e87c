"""Moves that depend on the weather or the terrain."""

from mypy_extensions import i64

from arena.engine.condition import NO_CONDITION
from arena.engine.effects.conditions.rooms import GRAVITY
from arena.engine.effects.conditions.terrain import ELECTRIC_TERRAIN, GRASSY_TERRAIN, PSYCHIC_TERRAIN, Terrain
from arena.engine.effects.conditions.weather import RAIN, SAND, SNOW, SUN, weather_on
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.field import end_field_condition
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import Stages
from arena.engine.types import FIRE, ICE, ROCK, WATER


class Thunder(Move):
    def prepare(self, hit: Hit) -> None:
        weather = weather_on(hit.state, hit.target)
        hit.accuracy = 0 if weather is RAIN else 50 if weather is SUN else hit.accuracy


class Hurricane(Thunder):
    pass


class BleakwindStorm(Move):
    def prepare(self, hit: Hit) -> None:
        if weather_on(hit.state, hit.target) is RAIN:
            hit.accuracy = 0


class SandsearStorm(BleakwindStorm):
    pass


class WildboltStorm(BleakwindStorm):
    pass


class Blizzard(Move):
    def prepare(self, hit: Hit) -> None:
        if hit.state.weather is SNOW:
            hit.accuracy = 0


class Growth(Move):
    def stage_changes(self, hit: Hit) -> Stages:
        return self.boosts * 2 if weather_on(hit.state, hit.user) is SUN else self.boosts


class WeatherBall(Move):
    def sets_own_type(self, user: Pokemon) -> bool:
        return True

    def prepare(self, hit: Hit) -> None:
        weather = weather_on(hit.state, hit.user)
        if weather is not NO_CONDITION:
            hit.type = FIRE if weather is SUN else WATER if weather is RAIN else ROCK if weather is SAND else ICE
            hit.power *= 2

    def base_power(self, hit: Hit) -> i64:
        return hit.power


class TerrainPulse(WeatherBall):
    def prepare(self, hit: Hit) -> None:
        terrain = hit.state.terrain
        if isinstance(terrain, Terrain) and hit.user.is_grounded():
            hit.type = terrain.type
            hit.power *= 2


class ExpandingForce(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.state.terrain is PSYCHIC_TERRAIN and hit.user.is_grounded() else UNCHANGED


class Psyblade(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.state.terrain is ELECTRIC_TERRAIN else UNCHANGED


class GravApple(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.state.field.has(GRAVITY) else UNCHANGED


class GrassyGlide(Move):
    def priority_bonus(self, state: State, mon: Pokemon) -> i64:
        return 1 if state.terrain is GRASSY_TERRAIN and mon.is_grounded() else 0


class IceSpinner(Move):
    def after_hit(self, hit: Hit) -> None:
        if hit.user.hp:
            end_field_condition(hit.state, hit.state.terrain)


class SteelRoller(Move):
    def works(self, hit: Hit) -> bool:
        return hit.state.terrain is not NO_CONDITION

    def on_hit(self, hit: Hit) -> bool:
        return end_field_condition(hit.state, hit.state.terrain)

    def after_hit(self, hit: Hit) -> None:
        if hit.on_decoy:
            self.on_hit(hit)
