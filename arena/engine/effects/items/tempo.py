"""Items that change Speed, weight, the order of moves, or how long a condition lasts."""

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.condition import Condition
from arena.engine.dice import ITEM_LUCK
from arena.engine.item import Item
from arena.engine.modifiers import HALF, Modifier
from arena.engine.ops.announce import activate
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


class QuickClaw(Item):
    def bracket(self, state: State, mon: Pokemon) -> None:
        ponders = mon.has(traits.PONDERS) and mon.marked(marks.MOVES_LATE)
        if not ponders and state.chance(mon, ITEM_LUCK, 1, 5):
            activate(state, mon, self)
            mon.marks |= marks.MOVES_EARLY


class LaggingTail(Item):
    def bracket(self, state: State, mon: Pokemon) -> None:
        mon.marks |= marks.MOVES_LATE


class Heavy(Item):
    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return HALF


class IronBall(Heavy):
    traits: i64 = traits.PULLED_DOWN | traits.WEIGHED_DOWN


class PowerAnklet(Heavy):
    survives_fumbling = True


class PowerBand(PowerAnklet):
    pass


class PowerBelt(PowerAnklet):
    pass


class PowerBracer(PowerAnklet):
    pass


class PowerLens(PowerAnklet):
    pass


class PowerWeight(PowerAnklet):
    pass


class FloatStone(Item):
    def weight_modifier(self) -> Modifier:
        return HALF


class Extender(Item):
    extended: tuple[str, ...] = ()

    def duration_of(self, condition: Condition, turns: i64) -> i64:
        return 8 if condition.id in self.extended else turns


class HeatRock(Extender):
    extended: tuple[str, ...] = ("sunnyday",)


class DampRock(Extender):
    extended: tuple[str, ...] = ("raindance",)


class SmoothRock(Extender):
    extended: tuple[str, ...] = ("sandstorm",)


class IcyRock(Extender):
    extended: tuple[str, ...] = ("snowscape",)


class LightClay(Extender):
    extended: tuple[str, ...] = ("reflect", "lightscreen", "auroraveil")


class TerrainExtender(Extender):
    extended: tuple[str, ...] = ("electricterrain", "grassyterrain", "mistyterrain", "psychicterrain")


class GripClaw(Extender):
    extended: tuple[str, ...] = ("partiallytrapped",)
