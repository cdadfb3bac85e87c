"""Moves that depend on the weather or the terrain, or clear the field."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.condition import NO_CONDITION
from arena.engine.effects.conditions.hazards import clear_hazards
from arena.engine.effects.conditions.screens import MIST, SAFEGUARD, break_screens
from arena.engine.effects.conditions.terrain import GRASSY_TERRAIN, PSYCHIC_TERRAIN, Terrain
from arena.engine.effects.conditions.weather import RAIN, SAND, SNOW, SUN, weather_on
from arena.engine.effects.moves.lingering import SEEDED
from arena.engine.effects.moves.trapping import BOUND
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.field import end_field_condition
from arena.engine.ops.sides import end_side_condition
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import EVASION, Stages, stages
from arena.engine.types import FIRE, ICE, ROCK, WATER


class Thunder(Move):
    def prepare(self, hit: Hit) -> None:
        weather = weather_on(hit.state, hit.target)
        hit.accuracy = 0 if weather is RAIN else 50 if weather is SUN else hit.accuracy


class Hurricane(Thunder):
    pass


class Blizzard(Move):
    def prepare(self, hit: Hit) -> None:
        if hit.state.weather is SNOW:
            hit.accuracy = 0


class Growth(Move):
    def stage_changes(self, hit: Hit) -> Stages:
        return self.boosts * 2 if weather_on(hit.state, hit.user) is SUN else self.boosts


class WeatherBall(Move):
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
        self.on_hit(hit)


class RapidSpin(Move):
    def after_hit(self, hit: Hit) -> None:
        state, user = hit.state, hit.user
        if user.hp and not hit.drops_secondaries:
            end_volatile(state, user, SEEDED)
            clear_hazards(state, user, self)
            end_volatile(state, user, BOUND)


class Defog(Move):
    """Lowers evasion, and clears the foe's screens, both sides' hazards and the terrain."""

    def on_hit(self, hit: Hit) -> bool:
        state, user, target = hit.state, hit.user, hit.target
        hidden = target.has(traits.BEHIND_DECOY) and not hit.pierces
        lowered = not hidden and boost(state, target, stages(EVASION, -1), self, user)
        break_screens(state, target, self)
        end_side_condition(state, target, SAFEGUARD, self)
        end_side_condition(state, target, MIST, self)
        theirs, ours = clear_hazards(state, target, self), clear_hazards(state, user, self)
        end_field_condition(state, state.terrain)
        return lowered or theirs or ours
