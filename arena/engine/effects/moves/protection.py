"""Protect and its kin, and the moves that break through them."""

from typing import Final

from mypy_extensions import i64

from arena.engine.cause import FIZZLED, UNDECIDED, Outcome
from arena.engine.condition import Condition
from arena.engine.dice import MOVE_LUCK
from arena.engine.effects.conditions.statuses import BURN, POISONED
from arena.engine.hit import Hit
from arena.engine.move import NO_CHOICE, STATUS, Move
from arena.engine.ops.announce import activate
from arena.engine.ops.hp import hurt
from arena.engine.ops.sides import SideCondition, end_side_condition
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import Volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import SPE, stages


class Stalling(Volatile):
    """Its count is how many times in a row the Pokémon has shielded itself."""

    turns: i64 = 2
    silent = True
    shows_count = True


class Shield(Volatile):
    turns: i64 = 1
    stops_status_moves: bool = True

    def guards(self, hit: Hit) -> Outcome:
        if not hit.blockable or (hit.category == STATUS and not self.stops_status_moves):
            return UNDECIDED
        activate(hit.state, hit.target, self)
        if hit.touches():
            self.punish(hit.state, hit.user, hit.target)
        return FIZZLED

    def punish(self, state: State, attacker: Pokemon, mon: Pokemon) -> None:
        pass


class Spiked(Shield):
    def punish(self, state: State, attacker: Pokemon, mon: Pokemon) -> None:
        hurt(state, attacker, attacker.max_hp // 8, self, mon)


class Bunkered(Shield):
    def punish(self, state: State, attacker: Pokemon, mon: Pokemon) -> None:
        inflict(state, attacker, POISONED, self, mon)


class Scorching(Shield):
    stops_status_moves = False

    def punish(self, state: State, attacker: Pokemon, mon: Pokemon) -> None:
        inflict(state, attacker, BURN, self, mon)


class Silken(Shield):
    stops_status_moves = False

    def punish(self, state: State, attacker: Pokemon, mon: Pokemon) -> None:
        boost(state, attacker, stages(SPE, -1), self, mon)


class Enduring(Volatile):
    turns: i64 = 1

    def withstand(self, state: State, mon: Pokemon) -> bool:
        activate(state, mon, self)
        return True


class SideShield(SideCondition):
    turns: i64 = 1

    def covers(self, hit: Hit) -> bool:
        raise NotImplementedError

    def guards(self, hit: Hit) -> Outcome:
        if not hit.blockable or not self.covers(hit):
            return UNDECIDED
        activate(hit.state, hit.target, self)
        return FIZZLED


class PriorityShield(SideShield):
    def covers(self, hit: Hit) -> bool:
        return hit.priority > 0


class SpreadShield(SideShield):
    def covers(self, hit: Hit) -> bool:
        return hit.move.record.target in ("allAdjacent", "allAdjacentFoes")


STALLING: Final = Stalling("stall")
SHIELD: Final = Shield("protect")
_SHIELDS: Final = [
    SHIELD,
    Spiked("spikyshield"),
    Bunkered("banefulbunker"),
    Scorching("burningbulwark"),
    Silken("silktrap"),
]
ENDURING: Final = Enduring("endure")
QUICK_GUARD: Final = PriorityShield("quickguard")
WIDE_GUARD: Final = SpreadShield("wideguard")


def extend_streak(hit: Hit, streak: Condition) -> None:
    count = hit.user.volatiles.get(streak).count
    store(hit.state, hit.user, hit.state.apply(streak, 2, count + 1 if count < 6 else 6))


def streak_holds(hit: Hit, streak: Condition) -> bool:
    """Each use in a row is a third as likely to work as the last."""
    odds: i64 = 1
    for _ in range(hit.user.volatiles.get(streak).count):
        odds *= 3
    return hit.state.chance(hit.user, MOVE_LUCK, 1, odds) or not discard(hit.state, hit.user, streak)


class QuickGuard(Move):
    """Fails if its user moves last. It never fails for being repeated, but counts against the next Protect."""

    def works(self, hit: Hit) -> bool:
        return hit.state.foe(hit.user).queued is not NO_CHOICE

    def on_hit(self, hit: Hit) -> bool:
        extend_streak(hit, STALLING)
        return True


class WideGuard(QuickGuard):
    pass


class Protect(QuickGuard):
    def works(self, hit: Hit) -> bool:
        return super().works(hit) and streak_holds(hit, STALLING)


class Detect(Protect):
    pass


class SpikyShield(Protect):
    pass


class BanefulBunker(Protect):
    pass


class BurningBulwark(Protect):
    pass


class SilkTrap(Protect):
    pass


class Endure(Protect):
    pass


def break_shield(hit: Hit) -> bool:
    """Always true, for `connects` to return."""
    state, target = hit.state, hit.target
    if (
        any(discard(state, target, shield) for shield in _SHIELDS)
        or end_side_condition(state, target, QUICK_GUARD)
        or end_side_condition(state, target, WIDE_GUARD)
    ):
        activate(state, target, hit.move)
        discard(state, target, STALLING)
    return True


class Feint(Move):
    def connects(self, hit: Hit) -> bool:
        return break_shield(hit)


class HyperspaceHole(Feint):
    pass


class HyperspaceFury(Feint):
    def works(self, hit: Hit) -> bool:
        return hit.user.body.species == "hoopaunbound"
