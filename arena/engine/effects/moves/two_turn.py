"""Moves that charge on one turn and strike on the next."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, traits
from arena.engine.cause import FIZZLED, UNDECIDED, Outcome
from arena.engine.condition import NO_CONDITION, Condition
from arena.engine.effects.conditions.weather import RAIN, SUN, weather_on
from arena.engine.effects.moves.protection import break_shield
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, HALF, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPA, stages
from arena.engine.strike import commit
from arena_protocol.events import MovePrepared


class Charging(Volatile):
    turns: i64 = 2
    silent = True

    def forced_move(self, mon: Pokemon) -> Move | None:
        return mon.volatiles.get(self).move

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        discard(state, mon, self)


class Vanished(Charging):
    """Out of reach of all but `reached_by`, of which `doubled` deal twice the damage."""

    traits: i64 = traits.OUT_OF_REACH
    reached_by: str = ""
    doubled: str = ""

    def evades(self, hit: Hit) -> bool:
        return hit.move.id not in self.reached_by.split()

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.move.id in self.doubled.split() else UNCHANGED


class Flying(Vanished):
    reached_by = "gust thunder hurricane smackdown twister"
    doubled = "gust twister"


class Bouncing(Flying):
    """Here it is the power that doubles."""

    doubled = ""

    def foe_power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.move.id in ("gust", "twister") else UNCHANGED


class Underground(Vanished):
    traits: i64 = traits.OUT_OF_REACH | traits.WEATHERPROOF
    reached_by = "earthquake"
    doubled = "earthquake"


class Underwater(Underground):
    reached_by = "surf whirlpool"
    doubled = "surf whirlpool"


CHARGING: Final = Charging("twoturnmove")
IN_FLIGHT: Final = Flying("fly")
BOUNCING: Final = Bouncing("bounce")
UNDERGROUND: Final = Underground("dig")
UNDERWATER: Final = Underwater("dive")
PHASED_OUT: Final = Vanished("phantomforce")


class TwoTurnMove(Move):
    pose: Condition = CHARGING

    def on_charge(self, hit: Hit) -> bool:
        """Says whether it is ready at once."""
        return False

    def launch(self, hit: Hit) -> Outcome:
        state, user = hit.state, hit.user
        if discard(state, user, self.pose):
            hit.charged = True
            return UNDECIDED
        state.log(MovePrepared(user.seat, user.name, self.id))
        if self.on_charge(hit) or any(effect.skips_charge(hit) for effect in state.effects(user, hooks.SKIPS_CHARGE)):
            return UNDECIDED
        store(state, user, state.apply(self.pose, 2, 0, self))
        commit(hit)
        return FIZZLED


class SkyAttack(TwoTurnMove):
    pass


class Fly(TwoTurnMove):
    pose: Condition = IN_FLIGHT


class Bounce(TwoTurnMove):
    pose: Condition = BOUNCING


class Dig(TwoTurnMove):
    pose: Condition = UNDERGROUND


class Dive(TwoTurnMove):
    pose: Condition = UNDERWATER


class PhantomForce(TwoTurnMove):
    pose: Condition = PHASED_OUT

    def connects(self, hit: Hit) -> bool:
        return break_shield(hit)


class ShadowForce(PhantomForce):
    pass


class FreezeShock(TwoTurnMove):
    pass


class IceBurn(TwoTurnMove):
    pass


class MeteorBeam(TwoTurnMove):
    def on_charge(self, hit: Hit) -> bool:
        boost(hit.state, hit.user, stages(SPA, 1), self, hit.user)
        return False


class ElectroShot(MeteorBeam):
    def on_charge(self, hit: Hit) -> bool:
        return super().on_charge(hit) or weather_on(hit.state, hit.user) is RAIN


class SolarBeam(TwoTurnMove):
    """Needs no charge in sun, and has half its power in any other weather."""

    def on_charge(self, hit: Hit) -> bool:
        return weather_on(hit.state, hit.user) is SUN

    def power_modifier(self, hit: Hit) -> Modifier:
        weather = weather_on(hit.state, hit.user)
        return UNCHANGED if weather is SUN or weather is NO_CONDITION else HALF


class SolarBlade(SolarBeam):
    pass
