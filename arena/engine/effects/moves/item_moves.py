"""Moves that take, swap, throw or destroy items."""

from mypy_extensions import i64

from arena.engine import hooks, shown
from arena.engine.cause import UNDECIDED
from arena.engine.hit import Hit
from arena.engine.item import NO_ITEM
from arena.engine.modifiers import HALF_MORE, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.announce import show_item, shrug
from arena.engine.ops.items import (
    can_take_item,
    eat,
    give_item,
    is_loose,
    regain_item,
    remove_item,
    steal_item,
    use_item,
)
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.reach import get_through
from arena.engine.records import MoveRecord
from arena.engine.state import State
from arena.engine.stats import DEF, stages
from arena.engine.strike import reaches_target


class KnockOff(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if is_loose(hit.target) else UNCHANGED

    def after_hit(self, hit: Hit) -> None:
        if hit.user.hp and not hit.on_decoy and can_take_item(hit.state, hit.target):
            remove_item(hit.state, hit.target, self, hit.user)


class Thief(Move):
    def after_hit(self, hit: Hit) -> None:
        if hit.user.hp and hit.power_bonus == UNCHANGED and not hit.on_decoy:  # and it held no gem
            steal_item(hit.state, hit.user, hit.target, self)


class Covet(Thief):
    pass


class Trick(Move):
    def affects(self, hit: Hit) -> bool:
        return not hit.target.hooks & hooks.KEEPS_ITEM

    def on_hit(self, hit: Hit) -> bool:
        state, user, target = hit.state, hit.user, hit.target
        mine, theirs = user.item, target.item
        is_bound = any(item.belongs_to(mon.build.species) for item in [mine, theirs] for mon in [user, target])
        if is_bound or (mine is NO_ITEM and theirs is NO_ITEM):
            return False
        for mon in [target, user]:
            mon.shown |= shown.ITEM
            if mon.item is not NO_ITEM:
                remove_item(state, mon, self, user)
        if mine is not NO_ITEM:
            give_item(state, target, mine, self, user)
        if theirs is not NO_ITEM:
            give_item(state, user, theirs, self, user)
        return True


class Switcheroo(Trick):
    pass


class BugBite(Move):
    def on_hit(self, hit: Hit) -> bool:
        state, user, target = hit.state, hit.user, hit.target
        if user.hp and target.item.berry and can_take_item(state, target):
            eat(state, user, remove_item(state, target, self, user))
        return True


class Pluck(BugBite):
    pass


class Incinerate(Move):
    def on_hit(self, hit: Hit) -> bool:
        target = hit.target
        if (target.item.berry or target.item.id == "normalgem") and can_take_item(hit.state, target):
            remove_item(hit.state, target, self, hit.user)
        return True


class Poltergeist(Move):
    def works(self, hit: Hit) -> bool:
        return hit.target.item is not NO_ITEM

    def connects(self, hit: Hit) -> bool:
        show_item(hit.state, hit.target, self, hit.user)
        return True


class Recycle(Move):
    def on_hit(self, hit: Hit) -> bool:
        return regain_item(hit.state, hit.user, hit.user, self)


class Fling(Move):
    """Throws the item, which is lost even on a miss. The target eats a berry."""

    def __init__(self, id: str, record: MoveRecord) -> None:
        super().__init__(id, record)
        self.takes_tera_floor = True

    def works(self, hit: Hit) -> bool:
        return hit.user.working_item().fling_power > 0 and is_loose(hit.user)

    def base_power(self, hit: Hit) -> i64:
        return hit.user.item.fling_power

    def on_hit(self, hit: Hit) -> bool:
        item = hit.user.item
        if item.berry and hit.target.hp:
            eat(hit.state, hit.target, item)
        return True

    def after_hit(self, hit: Hit) -> None:
        item = hit.user.item
        if reaches_target(hit) and hit.target.hp:
            item.on_flung(hit)
        use_item(hit.state, hit.user, self)

    def on_fail(self, hit: Hit) -> None:
        if self.works(hit):
            use_item(hit.state, hit.user, self)


class StuffCheeks(Move):
    picky = True

    def selectable(self, mon: Pokemon) -> bool:
        return mon.item.berry

    def on_hit(self, hit: Hit) -> bool:
        user = hit.user
        return user.item.berry and boost(hit.state, user, stages(DEF, 2), self, user) and _gobble(hit.state, user)


class Teatime(Move):
    def on_hit(self, hit: Hit) -> bool:
        state, user, foe = hit.state, hit.user, hit.state.foe(hit.user)
        is_served = foe.hp > 0 and get_through(Hit(state, user, foe, self, hit.priority)) == UNDECIDED
        return _gobble(state, user) | (is_served and _gobble(state, foe)) or shrug(hit)


def _gobble(state: State, mon: Pokemon) -> bool:
    """It eats its berry, needed or not, and even if it is unnerved."""
    berry = mon.item
    if not berry.berry or not use_item(state, mon):
        return False
    eat(state, mon, berry)
    return True
