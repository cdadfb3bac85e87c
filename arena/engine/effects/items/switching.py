"""Items that are used up to force a switch."""

from arena.engine import marks
from arena.engine.cause import Cause
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.ops.items import use_item
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import Stages, has_drop
from arena.engine.strike import force_out


class EjectButton(Item):
    def after_hits_taken(self, hit: Hit) -> None:
        state, target = hit.state, hit.target
        if (
            not hit.delayed
            and not target.marked(marks.DRAGGED)
            and state.can_switch(target)
            and use_item(state, target)
        ):
            target.marks |= marks.LEAVING
            hit.user.marks &= ~marks.LEAVING


class RedCard(Item):
    def after_hits_taken(self, hit: Hit) -> None:
        state, user, target = hit.state, hit.user, hit.target
        can_go = user is state.foe(target) and user.hp > 0 and state.can_switch(user)
        if can_go and not target.marked(marks.DRAGGED) and use_item(state, target):
            force_out(state, user)


class EjectPack(Item):
    """Switches its holder out once the move or entry that lowered a stat is over."""

    def after_stages(self, state: State, mon: Pokemon, changes: Stages, cause: Cause) -> None:
        if has_drop(changes) and cause.id != "partingshot":
            mon.noticed = 1

    def on_settle(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if mon.noticed and state.can_switch(mon) and not foe.marked(marks.EJECTED) and use_item(state, mon):
            mon.marks |= marks.LEAVING | marks.EJECTED
