"""Moves that work only in some positions, or whose added effect does."""

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.dice import MOVE_LUCK
from arena.engine.effects.conditions.mind import CONFUSION, are_opposite
from arena.engine.effects.conditions.statuses import BURN, FREEZE, PARALYSIS, POISONED, SLEEP, is_asleep
from arena.engine.hit import Hit
from arena.engine.move import STATUS, Move
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import add_volatile
from arena.engine.order import priority
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, SPA, stages
from arena.engine.types import POISON
from arena_protocol.events import MovePrepared


class FakeOut(Move):
    def works(self, hit: Hit) -> bool:
        return not hit.user.marked(marks.HAS_ACTED_TWICE)


class FirstImpression(FakeOut):
    pass


class SuckerPunch(Move):
    def works(self, hit: Hit) -> bool:
        coming = hit.target.queued.move
        return coming is not None and coming.category != STATUS


class UpperHand(Move):
    def works(self, hit: Hit) -> bool:
        coming = hit.target.queued.move
        return coming is not None and coming.category != STATUS and priority(hit.state, hit.target, coming) > 0


class LastResort(Move):
    """Needs each of its user's other moves to have been used since it entered."""

    def works(self, hit: Hit) -> bool:
        user = hit.user
        slot, count = user.body.slot_of(self), len(user.body.moves)
        used = user.marks // marks.USED_FIRST_MOVE & 15
        return slot >= 0 and count > 1 and used | (1 << slot) == (1 << count) - 1


class Belch(Move):
    picky = True

    def selectable(self, mon: Pokemon) -> bool:
        return mon.marked(marks.ATE_BERRY)


class DreamEater(Move):
    def affects(self, hit: Hit) -> bool:
        return is_asleep(hit.target)


class Snore(Move):
    usable_asleep = True

    def works(self, hit: Hit) -> bool:
        return is_asleep(hit.user)


class Attract(Move):
    def affects(self, hit: Hit) -> bool:
        return are_opposite(hit.state, hit.user, hit.target)


class Toxic(Move):
    def prepare(self, hit: Hit) -> None:
        hit.cannot_miss = hit.user.has_type(POISON)


class Teleport(Move):
    pass


class BatonPass(Move):
    passing: i64 = marks.PASSING


class TriAttack(Move):
    def on_secondary(self, hit: Hit) -> None:
        status = [BURN, PARALYSIS, FREEZE][hit.state.below(hit.user, MOVE_LUCK, 3)]
        inflict(hit.state, hit.target, status, self, hit.user)


class AlluringVoice(Move):
    def on_secondary(self, hit: Hit) -> None:
        if hit.target.marked(marks.RAISED):
            add_volatile(hit.state, hit.target, CONFUSION, self, hit.user)


class BurningJealousy(Move):
    def on_secondary(self, hit: Hit) -> None:
        if hit.target.marked(marks.RAISED):
            inflict(hit.state, hit.target, BURN, self, hit.user)


class FellStinger(Move):
    def after_hits(self, hit: Hit) -> None:
        if not hit.target.hp:
            boost(hit.state, hit.user, stages(ATK, 3), self, hit.user)


class Thunderclap(SuckerPunch):
    pass


class GigatonHammer(Move):
    """Cannot be chosen twice in a row."""

    picky = True

    def selectable(self, mon: Pokemon) -> bool:
        return mon.last_move is not self


class BloodMoon(GigatonHammer):
    pass


class DarkVoid(Move):
    def works(self, hit: Hit) -> bool:
        return hit.user.body.species == "darkrai" or hit.bounced


class DireClaw(Move):
    def on_secondary(self, hit: Hit) -> None:
        status = [POISONED, PARALYSIS, SLEEP][hit.state.below(hit.user, MOVE_LUCK, 3)]
        inflict(hit.state, hit.target, status, self, hit.user)


class PartingShot(Move):
    """Its user stays in if the foe's stats do not move, unless they were mirrored."""

    def on_hit(self, hit: Hit) -> bool:
        lowered = boost(hit.state, hit.target, stages(ATK, -1) | stages(SPA, -1), self, hit.user)
        hit.stays = not lowered and not hit.target.has(traits.MIRRORS_DROPS)
        return True


class ChillyReception(Move):
    def on_turn_start(self, state: State, mon: Pokemon) -> None:
        mon.shown |= mon.move_bit(self)
        state.log(MovePrepared(mon.seat, mon.name, self.id))
