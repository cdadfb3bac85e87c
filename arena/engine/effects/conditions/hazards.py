"""Entry hazards."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.cause import Cause
from arena.engine.effects.conditions.statuses import BADLY_POISONED, POISONED
from arena.engine.ops.announce import activate
from arena.engine.ops.hp import hurt
from arena.engine.ops.sides import SideCondition, end_side_condition, lay
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPE, stages
from arena.engine.types import POISON, ROCK, doublings


class Hazard(SideCondition):
    shows_count = True
    most_layers: i64 = 1

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        return lay(state, mon, state.apply(self, 0, 1))

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        entry = state.side_of(mon).conditions.get(self)
        return entry.count < self.most_layers and lay(state, mon, entry.with_count(entry.count + 1))

    def layers(self, state: State, mon: Pokemon) -> i64:
        return state.side_of(mon).conditions.get(self).count


class PointedStones(Hazard):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if not mon.has(traits.IGNORES_HAZARDS):
            hurt(state, mon, (mon.max_hp << (3 + doublings(ROCK, mon.types))) // 64, self, mon)


class GroundSpikes(Hazard):
    most_layers: i64 = 3

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if mon.is_grounded() and not mon.has(traits.IGNORES_HAZARDS):
            hurt(state, mon, mon.max_hp // (10 - 2 * self.layers(state, mon)), self, mon)


class PoisonSpikes(Hazard):
    """A grounded Poison type soaks them up."""

    most_layers: i64 = 2

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if not mon.is_grounded():
            return
        if mon.has_type(POISON):
            end_side_condition(state, mon, self)
        elif not mon.has(traits.IGNORES_HAZARDS):
            inflict(state, mon, POISONED if self.layers(state, mon) == 1 else BADLY_POISONED, self, state.foe(mon))


class Web(Hazard):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if mon.is_grounded() and not mon.has(traits.IGNORES_HAZARDS):
            activate(state, mon, self)
            boost(state, mon, stages(SPE, -1), self, state.foe(mon))


PointedStones("stealthrock")
GroundSpikes("spikes")
TOXIC_SPIKES: Final = PoisonSpikes("toxicspikes")
Web("stickyweb")


def clear_hazards(state: State, mon: Pokemon, cause: Cause) -> bool:
    hazards = [
        entry.condition for entry in state.side_of(mon).conditions.entries if isinstance(entry.condition, Hazard)
    ]
    for hazard in hazards:
        end_side_condition(state, mon, hazard, cause)
    return len(hazards) > 0
