"""Attacks whose power is worked out from the state of the battle."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks
from arena.engine.cause import UNDECIDED, Outcome
from arena.engine.dice import MOVE_LUCK
from arena.engine.hit import Hit
from arena.engine.modifiers import at_least_one, modify, rounded
from arena.engine.move import STATUS, Move
from arena.engine.ops.field import FieldCondition
from arena.engine.ops.hp import heal
from arena.engine.ops.volatiles import Volatile, store
from arena.engine.order import speed
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES, MoveRecord
from arena.engine.state import State
from arena.engine.stats import rises, unpack_stages


def weight(state: State, mon: Pokemon) -> i64:
    """In hectograms."""
    hectograms: i64 = SPECIES[mon.body.species].hectograms
    for effect in state.effects(mon, hooks.WEIGHT_MODIFIER):
        hectograms = hectograms * effect.weight_modifier() >> 12
    return at_least_one(hectograms)


def _step(value: i64, table: list[tuple[int, int]], otherwise: i64) -> i64:
    """The power of the first row whose threshold `value` reaches."""
    for threshold, power in table:
        if value >= threshold:
            return power
    return otherwise


class LowKick(Move):
    def base_power(self, hit: Hit) -> i64:
        return _step(weight(hit.state, hit.target), [(2000, 120), (1000, 100), (500, 80), (250, 60), (100, 40)], 20)


class GrassKnot(LowKick):
    pass


class HeavySlam(Move):
    def base_power(self, hit: Hit) -> i64:
        ratio = weight(hit.state, hit.user) // weight(hit.state, hit.target)
        return _step(ratio, [(5, 120), (4, 100), (3, 80), (2, 60)], 40)


class HeatCrash(HeavySlam):
    pass


class ElectroBall(Move):
    def base_power(self, hit: Hit) -> i64:
        ratio = speed(hit.state, hit.user) // at_least_one(speed(hit.state, hit.target))
        return _step(ratio, [(4, 150), (3, 120), (2, 80), (1, 60)], 40)


class GyroBall(Move):
    def base_power(self, hit: Hit) -> i64:
        power = 25 * speed(hit.state, hit.target) // at_least_one(speed(hit.state, hit.user)) + 1
        return power if power < 150 else 150


class Flail(Move):
    def base_power(self, hit: Hit) -> i64:
        return _step(48 * hit.user.hp // hit.user.max_hp, [(33, 20), (17, 40), (10, 80), (5, 100), (2, 150)], 200)


class Reversal(Flail):
    pass


class WaterSpout(Move):
    def base_power(self, hit: Hit) -> i64:
        return at_least_one(self.power * hit.user.hp // hit.user.max_hp)


class Eruption(WaterSpout):
    pass


class DragonEnergy(WaterSpout):
    pass


class HardPress(Move):
    most: i64 = 100

    def base_power(self, hit: Hit) -> i64:
        return at_least_one(modify(100 * self.most, 4096 * hit.target.hp // hit.target.max_hp) // 100)


class CrushGrip(HardPress):
    most: i64 = 120


class LastRespects(Move):
    def base_power(self, hit: Hit) -> i64:
        return self.power * (1 + hit.state.side_of(hit.user).faints())


class StoredPower(Move):
    def base_power(self, hit: Hit) -> i64:
        return self.power + 20 * sum(unpack_stages(rises(hit.user.stages)).values())


class PowerTrip(StoredPower):
    pass


class RageFist(Move):
    def base_power(self, hit: Hit) -> i64:
        return 350 if hit.user.times_hit > 6 else 50 + 50 * hit.user.times_hit


class Streak(Volatile):
    turns: i64 = 2
    silent = True
    shows_count = True


CUTTING: Final = Streak("furycutter")


class FuryCutter(Move):
    """Doubles with each hit on successive turns, up to 160."""

    def base_power(self, hit: Hit) -> i64:
        return self.power << hit.user.volatiles.get(CUTTING).count

    def after_hits(self, hit: Hit) -> None:
        if hit.user.hp:
            doublings = 2 if hit.user.volatiles.has(CUTTING) else 1
            store(hit.state, hit.user, hit.state.apply(CUTTING, CUTTING.turns, doublings))


class Echo(FieldCondition):
    """Its count is the successive turns on which anyone has used Echoed Voice, up to five."""

    turns: i64 = 2
    silent = True
    shows_count = True


ECHO: Final = Echo("echoedvoice")


class EchoedVoice(Move):
    def launch(self, hit: Hit) -> Outcome:
        state = hit.state
        echo = state.field.get(ECHO)
        if echo.until <= state.turn:
            state.field = state.field.plus(state.apply(ECHO, ECHO.turns, echo.count + 1 if echo.count < 5 else 5))
        return UNDECIDED

    def base_power(self, hit: Hit) -> i64:
        return self.power * at_least_one(hit.state.field.get(ECHO).count)


class Present(Move):
    """A gift of power 40, 80 or 120, or one that heals a quarter."""

    def __init__(self, id: str, record: MoveRecord) -> None:
        super().__init__(id, record)
        self.takes_tera_floor = True

    def launch(self, hit: Hit) -> Outcome:
        roll = hit.state.below(hit.user, MOVE_LUCK, 10)
        hit.power = 0 if roll < 2 else 40 if roll < 6 else 80 if roll < 9 else 120
        if not hit.power:
            hit.category = STATUS
        return UNDECIDED

    def base_power(self, hit: Hit) -> i64:
        return hit.power

    def on_hit(self, hit: Hit) -> bool:
        return hit.category == STATUS and heal(hit.state, hit.target, rounded(hit.target.max_hp, 4), self)
