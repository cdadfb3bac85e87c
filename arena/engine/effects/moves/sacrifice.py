"""Moves that cost their user HP, or all of it."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks, traits
from arena.engine.cause import CRASH, RECOIL, UNDECIDED, Outcome
from arena.engine.effects.conditions.terrain import MISTY_TERRAIN
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier, rounded
from arena.engine.move import Move
from arena.engine.ops.announce import activate
from arena.engine.ops.hp import fall, hurt, lose_hp
from arena.engine.ops.stages import boost
from arena.engine.ops.volatiles import Volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import ATK, MAX_STAGE, Stages, stages
from arena.engine.types import TYPELESS


class Explosion(Move):
    def launch(self, hit: Hit) -> Outcome:
        fall(hit.state, hit.user)
        return UNDECIDED


class SelfDestruct(Explosion):
    pass


class MistyExplosion(Explosion):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.state.terrain is MISTY_TERRAIN and hit.user.is_grounded() else UNCHANGED


class Memento(Move):
    def on_hit(self, hit: Hit) -> bool:
        fall(hit.state, hit.user)
        return True


class FinalGambit(Move):
    def fixed_damage(self, hit: Hit) -> i64:
        hp = hit.user.hp
        fall(hit.state, hit.user)
        return hp


class SteelBeam(Move):
    """Costs half its user's HP, hit or miss."""

    def after_hit(self, hit: Hit) -> None:
        self._pay(hit)
        if not hit.target.hp:  # if both fall, the user counts as the first
            hit.state.last_to_fall = hit.target.side

    def after_move(self, hit: Hit) -> None:
        if not hit.number:
            self._pay(hit)

    def _pay(self, hit: Hit) -> None:
        hurt(hit.state, hit.user, rounded(hit.user.max_hp, 2), RECOIL, hit.user)


class HighJumpKick(Move):
    def on_fail(self, hit: Hit) -> None:
        hurt(hit.state, hit.user, hit.user.max_hp // 2, CRASH, hit.user)


class AxeKick(HighJumpKick):
    pass


class SupercellSlam(HighJumpKick):
    pass


class Struggle(Move):
    is_free = True

    def prepare(self, hit: Hit) -> None:
        hit.type = TYPELESS

    def after_hits(self, hit: Hit) -> None:
        lose_hp(hit.state, hit.user, rounded(hit.user.max_hp, 4), RECOIL, hit.user)


class BellyDrum(Move):
    def on_hit(self, hit: Hit) -> bool:
        user = hit.user
        if user.hp * 2 <= user.max_hp or user.stage(ATK) == MAX_STAGE:
            return False
        lose_hp(hit.state, user, user.max_hp // 2, self, user)
        return boost(hit.state, user, stages(ATK, 2 * MAX_STAGE), self, user)


class FilletAway(Move):
    """Pays a share of its user's HP for stages, and nothing if none can change."""

    def price(self, user: Pokemon) -> i64:
        return user.max_hp // 2

    def stage_changes(self, hit: Hit) -> Stages:
        return 0

    def on_hit(self, hit: Hit) -> bool:
        user = hit.user
        if user.hp <= self.price(user) or not boost(hit.state, user, self.boosts, self, user):
            return False
        lose_hp(hit.state, user, self.price(user), self, user)
        return True


class ClangorousSoul(FilletAway):
    def price(self, user: Pokemon) -> i64:
        return user.max_hp * 33 // 100


class Chloroblast(Move):
    """Its recoil is half its user's HP."""

    def after_hits(self, hit: Hit) -> None:
        if not hit.user.has(traits.NO_RECOIL):
            hurt(hit.state, hit.user, rounded(hit.user.max_hp, 2), RECOIL, hit.user)


class Bonded(Volatile):
    """Until it next tries to move, a foe whose move fells it faints too."""

    passes = False
    check_order: i64 = check_order.LAST

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        if move.volatile is not self:
            discard(state, mon, self)
        return True

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        discard(state, mon, self)

    def on_faint(self, state: State, mon: Pokemon) -> None:
        if mon.marked(marks.KNOCKED_OUT):
            activate(state, mon, self)
            fall(state, state.foe(mon))


BONDED: Final = Bonded("destinybond")


class DestinyBond(Move):
    """Fails if used twice in a row."""

    def works(self, hit: Hit) -> bool:
        return not discard(hit.state, hit.user, BONDED)
