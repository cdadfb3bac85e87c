"""Items that strengthen or sharpen their holder's attacks."""

from typing import Final

from mypy_extensions import i64

from arena.engine import check_order, marks, traits
from arena.engine.effects.conditions.mind import FLINCH, lend_flinch
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import DOUBLE, FIFTH_MORE, HALF_MORE, TENTH_MORE, THREE_TENTHS_MORE, UNCHANGED, Modifier
from arena.engine.move import NO_MOVE, PHYSICAL, SPECIAL, STATUS, Move
from arena.engine.ops.announce import failed
from arena.engine.ops.hp import hurt
from arena.engine.ops.items import spend_item, use_item
from arena.engine.ops.volatiles import Volatile, add_volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import NORMAL
from arena_protocol.events import MoveUsed


class Committed(Volatile):
    """Holds a Pokémon to one move for as long as it has a working Choice item."""

    silent = True
    secret = True
    passes = False
    check_order: i64 = check_order.CHOICE_LOCK

    def allows_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        chosen = mon.volatiles.get(self).move
        return move is chosen or not isinstance(mon.working_item(), ChoiceItem) or mon.body.slot_of(chosen) < 0

    def before_move(self, state: State, mon: Pokemon, move: Move) -> bool:
        entry = mon.volatiles.get(self)
        has_just_danced = entry.since == state.turn and entry.move is not move and not mon.is_transformed()
        if move.is_free or (self.allows_move(state, mon, move) and not has_just_danced):
            return True
        mon.shown |= mon.move_bit(move)
        state.log(MoveUsed(mon.seat, mon.name, move.id))
        failed(state, mon)
        return False


COMMITTED: Final = Committed("choicelock")


class ChoiceItem(Item):
    def on_gain(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, COMMITTED)

    def on_use(self, hit: Hit) -> None:
        user = hit.user
        if not hit.called and user.body.slot_of(user.volatiles.get(COMMITTED).move) < 0:
            store(hit.state, user, hit.state.apply(COMMITTED, 0, 0, hit.move))


class ChoiceBand(ChoiceItem):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == PHYSICAL else UNCHANGED


class ChoiceSpecs(ChoiceItem):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.category == SPECIAL else UNCHANGED


class ChoiceScarf(ChoiceItem):
    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return HALF_MORE


class LifeOrb(Item):
    def damage_modifier(self, hit: Hit) -> Modifier:
        return 5324

    def after_hits_dealt(self, hit: Hit) -> None:
        if hit.move.category != STATUS and not hit.user.marked(marks.DRAGGED):
            hurt(hit.state, hit.user, hit.user.max_hp // 10, self, hit.user)


class ExpertBelt(Item):
    def damage_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if hit.effectiveness > 0 else UNCHANGED


class MuscleBand(Item):
    def power_modifier(self, hit: Hit) -> Modifier:
        return TENTH_MORE if hit.category == PHYSICAL else UNCHANGED


class WiseGlasses(Item):
    def power_modifier(self, hit: Hit) -> Modifier:
        return TENTH_MORE if hit.category == SPECIAL else UNCHANGED


class PunchingGlove(Item):
    def modify_hit(self, hit: Hit) -> None:
        if "punch" in hit.move.flags:
            hit.contact = False

    def power_modifier(self, hit: Hit) -> Modifier:
        return 4506 if "punch" in hit.move.flags else UNCHANGED


class NormalGem(Item):
    def before_damage(self, hit: Hit) -> None:
        if hit.type is NORMAL:
            spend_item(hit.state, hit.user, NO_MOVE)
            hit.power_bonus = THREE_TENTHS_MORE


class Rhythm(Volatile):
    """Its count is how many times in a row its move had worked before. A move without the item ends it."""

    silent = True
    secret = True

    def on_launch(self, hit: Hit) -> None:
        user, move = hit.user, hit.move
        entry = user.volatiles.get(self)
        if not isinstance(user.working_item(), Metronome):
            discard(hit.state, user, self)
        elif not move.calls_moves:
            repeated = entry.move is move and (user.marked(marks.LAST_MOVE_WORKED) or hit.charged)
            count: i64 = entry.count + 1 if repeated else 1 if hit.charged else 0
            store(hit.state, user, hit.state.apply(self, 0, count if count < 5 else 5, move))

    def damage_modifier(self, hit: Hit) -> Modifier:
        count = hit.user.volatiles.get(self).count
        return DOUBLE if count == 5 else UNCHANGED + 819 * count


RHYTHM: Final = Rhythm("metronome")


class Metronome(Item):
    """A fifth more damage for each successive use of one move, up to double."""

    def on_entry(self, state: State, mon: Pokemon) -> None:
        add_volatile(state, mon, RHYTHM, self, mon)


class ScopeLens(Item):
    def modify_hit(self, hit: Hit) -> None:
        hit.critical_stage += 1


class RazorClaw(ScopeLens):
    pass


class KingsRock(Item):
    def modify_hit(self, hit: Hit) -> None:
        lend_flinch(hit)

    def on_flung(self, hit: Hit) -> None:
        add_volatile(hit.state, hit.target, FLINCH, hit.move, hit.user)


class RazorFang(KingsRock):
    pass


class LoadedDice(Item):
    def modify_hit(self, hit: Hit) -> None:
        hit.favours_many_hits = True
        hit.rolls_each_hit = False


class WideLens(Item):
    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return TENTH_MORE


class ZoomLens(Item):
    def accuracy_modifier(self, hit: Hit) -> Modifier:
        return UNCHANGED if hit.target.will_move() else FIFTH_MORE


class PowerHerb(Item):
    def skips_charge(self, hit: Hit) -> bool:
        return use_item(hit.state, hit.user)


class ProtectivePads(Item):
    traits: i64 = traits.NO_CONTACT_EFFECTS


class BindingBand(Item):
    traits: i64 = traits.BINDS_HARDER
