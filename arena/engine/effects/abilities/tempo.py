"""Abilities that change when, and how often, their holder moves."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks, traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.dice import ABILITY_LUCK
from arena.engine.effects.moves.recharge import RECHARGE
from arena.engine.hit import Hit
from arena.engine.modifiers import HALF, UNCHANGED, Modifier
from arena.engine.move import PHYSICAL, STATUS, Move
from arena.engine.moving import take_extra_move
from arena.engine.ops.announce import activate
from arena.engine.ops.volatiles import Volatile, attach, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import FLYING
from arena_protocol.events import CouldNotMove


class Prankster(Ability):
    def priority_bonus(self, state: State, mon: Pokemon, move: Move) -> i64:
        return 1 if move.category == STATUS else 0

    def on_use(self, hit: Hit) -> None:
        hit.mischievous = not hit.bounced and hit.priority > hit.move.priority


class GaleWings(Ability):
    def priority_bonus(self, state: State, mon: Pokemon, move: Move) -> i64:
        return 1 if move.type is FLYING and mon.hp == mon.max_hp else 0


class Triage(Ability):
    def priority_bonus(self, state: State, mon: Pokemon, move: Move) -> i64:
        return 3 if "heal" in move.flags else 0


class Stall(Ability):
    def bracket(self, state: State, mon: Pokemon) -> None:
        mon.marks |= marks.MOVES_LATE


class QuickDraw(Ability):
    def bracket(self, state: State, mon: Pokemon) -> None:
        move = mon.queued.move
        if move is not None and move.category != STATUS and state.chance(mon, ABILITY_LUCK, 3, 10):
            activate(state, mon, self)
            mon.marks |= marks.MOVES_EARLY


class MyceliumMight(Ability):
    """Its status moves go last within their priority, and ignore the target's ability."""

    traits: i64 = traits.PONDERS

    def bracket(self, state: State, mon: Pokemon) -> None:
        move = mon.queued.move
        if move is not None and move.category == STATUS:
            mon.marks |= marks.MOVES_LATE

    def modify_hit(self, hit: Hit) -> None:
        if hit.category == STATUS:
            hit.breaks_abilities = True


class Sluggish(Volatile):
    passes = False
    upkeep_order: i64 = upkeep_order.LATE

    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.category == PHYSICAL and not hit.user.has(traits.NO_ABILITY) else UNCHANGED

    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return UNCHANGED if mon.has(traits.NO_ABILITY) else HALF


SLUGGISH: Final = Sluggish("slowstart")


class SlowStart(Ability):
    """Halves Attack and Speed for its holder's first five whole turns."""

    def on_entry(self, state: State, mon: Pokemon) -> None:
        turns = 6 if mon.marked(marks.NEW) and not state.upkeep_done else 5
        attach(state, mon, state.apply(SLUGGISH, turns), self, mon)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, SLUGGISH)


class Loafing(Volatile):
    silent = True
    secret = True


LOAFING: Final = Loafing("truant")


class Truant(Ability):
    """Its holder loafs after each try at moving. A turn of recharging counts as one of loafing."""

    check_order: i64 = check_order.SLEEP

    def on_entry(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, LOAFING)
        if not mon.marked(marks.NEW) and not mon.will_move():
            store(state, mon, state.apply(LOAFING, 0))

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        if discard(state, mon, LOAFING):
            state.log(CouldNotMove(mon.seat, mon.name, self.tag, mon.cite(self)))
            return False
        store(state, mon, state.apply(LOAFING, 0))
        return True

    def on_interrupt(self, state: State, mon: Pokemon, move: Move) -> None:
        if move is RECHARGE:
            discard(state, mon, LOAFING)


class Dancer(Ability):
    """Repeats the foe's dance at once, and is not locked into it."""

    def after_foe_move(self, state: State, mon: Pokemon, move: Move) -> None:
        if "dance" in move.flags and mon.hp and not mon.has(traits.OUT_OF_REACH):
            was_locked = mon.volatiles.has(move.self_volatile)
            activate(state, mon, self)
            take_extra_move(state, mon, move, self)
            if not was_locked:
                discard(state, mon, move.self_volatile)
