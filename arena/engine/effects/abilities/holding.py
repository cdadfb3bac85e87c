"""Abilities that have to do with the held item."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.conditions.weather import SUN
from arena.engine.item import NO_ITEM
from arena.engine.modifiers import DOUBLE, UNCHANGED, Modifier
from arena.engine.ops.announce import activate
from arena.engine.ops.items import regain_item
from arena.engine.ops.volatiles import Volatile, add_volatile, discard
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


class Gluttony(Ability):
    traits: i64 = traits.EATS_EARLY


class StickyHold(Ability):
    def keeps_item(self, state: State, mon: Pokemon) -> bool:
        if not mon.hp or mon.item.id == "stickybarb":
            return False
        activate(state, mon, self)
        return True


class Unburdened(Volatile):
    silent = True
    secret = True
    passes = False

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return DOUBLE if mon.item is NO_ITEM and not mon.has(traits.NO_ABILITY) else UNCHANGED


UNBURDENED: Final = Unburdened("unburden")


class Unburden(Ability):
    def after_item_lost(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, UNBURDENED, self, mon)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, UNBURDENED)


class Harvest(Ability):
    upkeep_order: i64 = upkeep_order.LATE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if mon.used_item.berry and (state.weather is SUN or state.chance(mon, ABILITY_LUCK, 1, 2)):
            regain_item(state, mon, mon, self)


class Pickup(Ability):
    upkeep_order: i64 = upkeep_order.LATE

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        foe = state.foe(mon)
        if foe.hp and foe.marked(marks.USED_ITEM):
            regain_item(state, mon, foe, self)
