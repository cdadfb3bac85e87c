"""Moves that copy, swap or reset stats and stages."""

from mypy_extensions import i64

from arena.engine.cause import Cause
from arena.engine.dice import MOVE_LUCK
from arena.engine.effects.moves.poise import FOCUSED
from arena.engine.hit import Hit
from arena.engine.move import NO_MOVE, Move
from arena.engine.ops.announce import activate
from arena.engine.ops.stages import boost, set_stages
from arena.engine.ops.volatiles import Volatile, add_volatile, discard, end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, MAX_STAGE, SPA, SPD, SPE, STAT_COUNT, pack_stages, stages, unpack_stages


class Haze(Move):
    def on_hit(self, hit: Hit) -> bool:
        for mon in [hit.state.p1, hit.state.p2]:
            if mon.hp:
                set_stages(hit.state, mon, 0, self)
        return True


class ClearSmog(Move):
    def on_hit(self, hit: Hit) -> bool:
        if hit.target.hp:
            set_stages(hit.state, hit.target, 0, self)
        return True


def copy_stages(state: State, mon: Pokemon, model: Pokemon) -> None:
    """Focus Energy counts as a stage here."""
    set_stages(state, mon, model.stages, NO_MOVE)
    discard(state, mon, FOCUSED)
    if model.volatiles.has(FOCUSED):
        add_volatile(state, mon, FOCUSED, NO_MOVE, mon)


class PsychUp(Move):
    def on_hit(self, hit: Hit) -> bool:
        copy_stages(hit.state, hit.user, hit.target)
        return True


def raise_any(state: State, mon: Pokemon, among: i64, purpose: i64, amount: i64, cause: Cause) -> bool:
    """Raises one of the first `among` stats that can still rise."""
    stats = [stat for stat in range(among) if mon.stage(stat) < MAX_STAGE]
    return len(stats) > 0 and boost(
        state, mon, stages(stats[state.below(mon, purpose, len(stats))], amount), cause, mon
    )


class Acupressure(Move):
    def on_hit(self, hit: Hit) -> bool:
        return raise_any(hit.state, hit.user, STAT_COUNT, MOVE_LUCK, 2, self)


class StatPair(Move):
    physical: i64 = ATK
    special: i64 = SPA


class PowerSwap(StatPair):
    def on_hit(self, hit: Hit) -> bool:
        difference = (hit.user.stages ^ hit.target.stages) & (stages(self.physical, -1) | stages(self.special, -1))
        set_stages(hit.state, hit.user, hit.user.stages ^ difference, self)
        set_stages(hit.state, hit.target, hit.target.stages ^ difference, self)
        return True


class GuardSwap(PowerSwap):
    physical: i64 = DEF
    special: i64 = SPD


class HeartSwap(Move):
    def on_hit(self, hit: Hit) -> bool:
        mine, theirs = hit.user.stages, hit.target.stages
        set_stages(hit.state, hit.user, theirs, self)
        set_stages(hit.state, hit.target, mine, self)
        return True


class TopsyTurvy(Move):
    def on_hit(self, hit: Hit) -> bool:
        inverted = pack_stages({name: -stage for name, stage in unpack_stages(hit.target.stages).items()})
        if inverted:
            set_stages(hit.state, hit.target, inverted, self)
        return inverted != 0


class PowerSplit(StatPair):
    def on_hit(self, hit: Hit) -> bool:
        user, target = hit.user, hit.target
        for stat in [self.physical, self.special]:
            mean = (user.body.stat(stat) + target.body.stat(stat)) // 2
            user.body, target.body = user.body.with_stat(stat, mean), target.body.with_stat(stat, mean)
        activate(hit.state, user, self)
        return True


class GuardSplit(PowerSplit):
    physical: i64 = DEF
    special: i64 = SPD


class SpeedSwap(Move):
    def on_hit(self, hit: Hit) -> bool:
        mine, theirs = hit.user.body, hit.target.body
        hit.user.body, hit.target.body = mine.with_stat(SPE, theirs.stat(SPE)), theirs.with_stat(SPE, mine.stat(SPE))
        activate(hit.state, hit.user, self)
        return True


class PowerTricked(Volatile):
    """Swaps Attack and Defense; a second use swaps them back."""

    def on_passed(self, state: State, mon: Pokemon) -> None:
        mon.body = mon.body.with_stat(ATK, mon.body.stat(DEF)).with_stat(DEF, mon.body.stat(ATK))

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        self.on_passed(state, mon)
        return super().begin(state, mon, cause, source)

    def renew(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        self.on_passed(state, mon)
        return end_volatile(state, mon, self)


PowerTricked("powertrick")
