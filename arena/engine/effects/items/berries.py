"""Berries that restore, cure or give a boost in a pinch."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, traits
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.dice import ITEM_LUCK
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.conditions.statuses import BURN, FREEZE, PARALYSIS, SLEEP, is_poisoned
from arena.engine.effects.moves.poise import FOCUSED
from arena.engine.effects.moves.stat_tricks import raise_any
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import FIFTH_MORE, modify
from arena.engine.ops.announce import activate
from arena.engine.ops.hp import can_heal, heal
from arena.engine.ops.items import eat_own_berry, ripeness
from arena.engine.ops.stages import boost
from arena.engine.ops.status import cure
from arena.engine.ops.volatiles import Volatile, add_volatile, discard, end_volatile
from arena.engine.pokemon import Pokemon
from arena.engine.records import NATURES
from arena.engine.state import State
from arena.engine.stats import ATK, DEF, SPA, SPD, SPE, stages


class Berry(Item):
    """Eaten as soon as `is_needed`."""

    def is_needed(self, mon: Pokemon) -> bool:
        raise NotImplementedError

    def on_update(self, state: State, mon: Pokemon) -> None:
        if self.is_needed(mon):
            eat_own_berry(state, mon)


def in_pinch(mon: Pokemon) -> bool:
    return mon.hp * (2 if mon.has(traits.EATS_EARLY) else 4) <= mon.max_hp


def _has_appetite(mon: Pokemon) -> bool:
    return can_heal(mon) and not mon.marked(marks.BRISTLING)


class SitrusBerry(Berry):
    def is_needed(self, mon: Pokemon) -> bool:
        return mon.hp * 2 <= mon.max_hp and _has_appetite(mon)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        heal(state, mon, mon.max_hp // 4 * ripeness(mon), self)


class OranBerry(SitrusBerry):
    def on_eaten(self, state: State, mon: Pokemon) -> None:
        heal(state, mon, 10 * ripeness(mon), self)


class FigyBerry(Berry):
    """Restores a third, and confuses a Pokémon whose nature lowers a certain stat."""

    disliked_by: str = "atk"

    def is_needed(self, mon: Pokemon) -> bool:
        return in_pinch(mon) and _has_appetite(mon)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        heal(state, mon, mon.max_hp // 3 * ripeness(mon), self)
        if NATURES[mon.build.sheet.nature].minus == self.disliked_by:
            add_volatile(state, mon, CONFUSION, self, mon)


class IapapaBerry(FigyBerry):
    disliked_by = "def"


class WikiBerry(FigyBerry):
    disliked_by = "spa"


class AguavBerry(FigyBerry):
    disliked_by = "spd"


class MagoBerry(FigyBerry):
    disliked_by = "spe"


class CheriBerry(Berry):
    status: Condition = PARALYSIS

    def is_needed(self, mon: Pokemon) -> bool:
        return mon.status is self.status

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        if self.is_needed(mon):
            cure(state, mon, self)


class ChestoBerry(CheriBerry):
    status: Condition = SLEEP


class RawstBerry(CheriBerry):
    status: Condition = BURN


class AspearBerry(CheriBerry):
    status: Condition = FREEZE


class PechaBerry(CheriBerry):
    def is_needed(self, mon: Pokemon) -> bool:
        return is_poisoned(mon)


class PersimBerry(Berry):
    def is_needed(self, mon: Pokemon) -> bool:
        return mon.volatiles.has(CONFUSION)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        end_volatile(state, mon, CONFUSION, self)


class LumBerry(PersimBerry):
    def is_needed(self, mon: Pokemon) -> bool:
        return mon.has_status() or super().is_needed(mon)

    def after_status(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> None:
        eat_own_berry(state, mon)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        cure(state, mon, self)
        super().on_eaten(state, mon)


class LeppaBerry(Berry):
    """Gives 10 PP to the first empty move, or else to the first that is not full."""

    def is_needed(self, mon: Pokemon) -> bool:
        return any(not mon.pp_at(slot) for slot in range(len(mon.body.moves)))

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        spent = [slot for slot in range(len(mon.body.moves)) if mon.pp_at(slot) < mon.max_pp_at(slot)]
        for slot in ([slot for slot in spent if not mon.pp_at(slot)] or spent)[:1]:
            mon.set_pp(slot, min(mon.pp_at(slot) + 10 * ripeness(mon), mon.max_pp_at(slot)))
            mon.shown |= mon.move_bit(mon.body.moves[slot])
            activate(state, mon, self, mon.body.moves[slot])


class LiechiBerry(Berry):
    stat: i64 = ATK

    def is_needed(self, mon: Pokemon) -> bool:
        return in_pinch(mon)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(self.stat, ripeness(mon)), self, mon)


class GanlonBerry(LiechiBerry):
    stat: i64 = DEF


class PetayaBerry(LiechiBerry):
    stat: i64 = SPA


class ApicotBerry(LiechiBerry):
    stat: i64 = SPD


class SalacBerry(LiechiBerry):
    stat: i64 = SPE


class StarfBerry(LiechiBerry):
    def on_eaten(self, state: State, mon: Pokemon) -> None:
        raise_any(state, mon, SPE + 1, ITEM_LUCK, 2 * ripeness(mon), self)


class LansatBerry(LiechiBerry):
    def on_eaten(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, FOCUSED, self, mon)


class Sharpened(Volatile):
    """Its next move is a fifth more accurate."""

    turns: i64 = 2

    def final_accuracy(self, hit: Hit, accuracy: i64) -> i64:
        return modify(accuracy, FIFTH_MORE)

    def on_accuracy_check(self, hit: Hit) -> None:
        discard(hit.state, hit.user, self)


SHARPENED: Final = Sharpened("micleberry")


class MicleBerry(Item):
    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if in_pinch(mon):
            eat_own_berry(state, mon)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, SHARPENED, self, mon)


class CustapBerry(Item):
    def bracket(self, state: State, mon: Pokemon) -> None:
        if in_pinch(mon) and eat_own_berry(state, mon):
            mon.marks |= marks.MOVES_EARLY
