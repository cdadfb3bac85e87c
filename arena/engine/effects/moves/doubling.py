"""Attacks that are stronger when some condition holds."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks
from arena.engine.dice import MOVE_LUCK
from arena.engine.effects.conditions.statuses import SLEEP, is_asleep, is_poisoned
from arena.engine.effects.conditions.terrain import ELECTRIC_TERRAIN
from arena.engine.hit import Hit
from arena.engine.item import NO_ITEM
from arena.engine.modifiers import DOUBLE, THIRD_MORE, UNCHANGED, Modifier
from arena.engine.move import Move
from arena.engine.ops.volatiles import Volatile, add_volatile


class DoublesWhen(Move):
    def applies(self, hit: Hit) -> bool:
        raise NotImplementedError

    def base_power(self, hit: Hit) -> i64:
        return self.power * 2 if self.applies(hit) else self.power


class Acrobatics(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.user.item is NO_ITEM


class Assurance(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.target.marked(marks.HURT)


class Avalanche(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.user.damage_taken > 0 and not hit.target.marked(marks.NEW)


class Hex(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.target.has_status() or is_asleep(hit.target)


class InfernalParade(Hex):
    pass


class Payback(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return not hit.target.will_move() and not hit.target.marked(marks.NEW)


class StompingTantrum(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.user.marked(marks.LAST_MOVE_FAILED)


class TemperFlare(StompingTantrum):
    pass


class RisingVoltage(DoublesWhen):
    def applies(self, hit: Hit) -> bool:
        return hit.state.terrain is ELECTRIC_TERRAIN and hit.target.is_grounded()


class Cued(Volatile):
    turns: i64 = 1
    silent = True
    secret = True


CUED: Final = Cued("round")


class Round(DoublesWhen):
    """Doubles if the foe has just sung it, and this Pokémon had chosen it too."""

    def works(self, hit: Hit) -> bool:
        if hit.target.queued.move is self:
            add_volatile(hit.state, hit.target, CUED, self, hit.user)
        return True

    def applies(self, hit: Hit) -> bool:
        return hit.user.volatiles.has(CUED)


# These double through a modifier, which Technician does not see.


class Brine(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.target.hp * 2 <= hit.target.max_hp else UNCHANGED


class Venoshock(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if is_poisoned(hit.target) else UNCHANGED


class LashOut(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.user.marked(marks.LOWERED) else UNCHANGED


class Retaliate(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.state.side_of(hit.user).last_faint == hit.state.turn - 1 else UNCHANGED


class Facade(Move):
    def prepare(self, hit: Hit) -> None:
        hit.ignores_status_penalty = True

    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.user.has_status() and hit.user.status is not SLEEP else UNCHANGED


class BarbBarrage(Venoshock):
    pass


class FickleBeam(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.state.chance(hit.user, MOVE_LUCK, 3, 10) else UNCHANGED


class FusionBolt(Move):
    """Doubles straight after its counterpart."""

    counterpart: str = "fusionflare"

    def power_modifier(self, hit: Hit) -> Modifier:
        follows = hit.state.last_move.id == self.counterpart and hit.target.marked(marks.MOVE_WORKED)
        return DOUBLE if follows else UNCHANGED


class FusionFlare(FusionBolt):
    counterpart = "fusionbolt"


class CollisionCourse(Move):
    def power_modifier(self, hit: Hit) -> Modifier:
        return THIRD_MORE if hit.effectiveness > 0 else UNCHANGED


class ElectroDrift(CollisionCourse):
    pass
