"""What a position is worth beyond HP and the fight in hand: the things that will count against later foes too."""

from typing import Final

from mypy_extensions import i64

from arena.analysis.trials import aim
from arena.engine import hooks, traits
from arena.engine.condition import NO_CONDITION
from arena.engine.effects.conditions.hazards import Hazard
from arena.engine.item import NO_ITEM
from arena.engine.modifiers import UNCHANGED
from arena.engine.move import STATUS
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPE, STAT_COUNT

_STATUS_COSTS: Final = {"": 0.0, "brn": 0.2, "par": 0.2, "psn": 0.15, "tox": 0.3, "slp": 0.3, "frz": 0.4}
_HAZARD_COSTS: Final = {"stealthrock": 0.1, "spikes": 0.06, "toxicspikes": 0.05, "stickyweb": 0.05}  # per layer, entry
_SIDE_CONDITION: Final = 0.15
_WISH: Final = 0.8
_STAGE: Final = 0.05
_ITEM: Final = 0.08
_WEATHER_USER: Final = 0.08
_ROOM_USER: Final = 0.1
_SLOW: Final = 80


def team_assets(state: State, side: i64) -> float:
    """What lasts whichever Pokémon are on the field."""
    mine = state.active(side)
    return _side_assets(state, mine) - _side_assets(state, state.foe(mine)) + _field_assets(state, mine)


def stage_assets(mon: Pokemon) -> float:
    """Each stage is worth less than the last."""
    value = 0.0
    if mon.stages:
        for stat in range(STAT_COUNT):
            stage = float(mon.stage(stat))
            value += _STAGE * stage * (1 - abs(stage) / 12)
    return value


def _side_assets(state: State, mon: Pokemon) -> float:
    side = state.side_of(mon)
    value = 0.0
    if mon.hp:
        value -= _STATUS_COSTS[mon.status.id] * float(mon.hp) / float(mon.max_hp)
    if mon.item is not NO_ITEM:
        value += _ITEM
    for entry in side.conditions.entries:
        if isinstance(entry.condition, Hazard):
            value -= _HAZARD_COSTS.get(entry.condition.id, 0.0) * float(entry.count) * len(side.switches)
        elif entry.condition.id == "wish":
            value += _WISH * float(min(entry.count, mon.max_hp - mon.hp)) / float(mon.max_hp)
        elif entry.condition.turns > 1:
            value += _SIDE_CONDITION
    return value


def _field_assets(state: State, mine: Pokemon) -> float:
    """Only my own team is known well enough to say whom the field helps."""
    if not state.field.entries:
        return 0.0
    value = 0.0
    for teammate in state.side_of(mine).bench:
        if teammate.hp:
            if state.field.traits & traits.REVERSED_SPEED:
                value += _ROOM_USER if teammate.body.stat(SPE) < _SLOW else -_ROOM_USER
            if state.weather is not NO_CONDITION and _likes_weather(state, mine, teammate):
                value += _WEATHER_USER
    return value


def _likes_weather(state: State, mine: Pokemon, teammate: Pokemon) -> bool:
    if teammate.ability.hooks & hooks.SPEED_MODIFIER and teammate.ability.speed_modifier(state, teammate) > UNCHANGED:
        return True
    for move in teammate.body.moves:
        if move.category != STATUS and state.weather.weather_modifier(aim(state, mine, move)) > UNCHANGED:
            return True
    return False
