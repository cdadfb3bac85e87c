"""Abilities that favour one type or kind of move, or change a move's type."""

from typing import Final

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import Ability
from arena.engine.hit import Hit
from arena.engine.modifiers import FIFTH_MORE, HALF, HALF_MORE, THREE_TENTHS_MORE, UNCHANGED, Modifier
from arena.engine.ops.identity import change_types
from arena.engine.ops.volatiles import Volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import DRAGON, ELECTRIC, FAIRY, NORMAL, ROCK, STEEL, TYPELESS, WATER, Type


class TypeSpecialty(Ability):
    type: Type = TYPELESS
    bonus: Modifier = HALF_MORE

    def attack_modifier(self, hit: Hit) -> Modifier:
        return self.bonus if hit.type is self.type else UNCHANGED


class DragonsMaw(TypeSpecialty):
    type = DRAGON


class RockyPayload(TypeSpecialty):
    type = ROCK


class Transistor(TypeSpecialty):
    type = ELECTRIC
    bonus: Modifier = THREE_TENTHS_MORE


class SteelySpirit(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if hit.type is STEEL else UNCHANGED

    def modify_teammate_hit(self, hit: Hit) -> None:
        hit.power_bonus = self.power_modifier(hit)


class Battery(Ability):
    def modify_teammate_hit(self, hit: Hit) -> None:
        hit.power_bonus = THREE_TENTHS_MORE


class PowerSpot(Battery):
    pass


class KindSpecialty(Ability):
    flag: str = ""

    def power_modifier(self, hit: Hit) -> Modifier:
        return HALF_MORE if self.flag in hit.move.flags else UNCHANGED


class Sharpness(KindSpecialty):
    flag = "slicing"


class StrongJaw(KindSpecialty):
    flag = "bite"


class MegaLauncher(KindSpecialty):
    flag = "pulse"
    traits: i64 = traits.LAUNCHES


class ToughClaws(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if hit.contact else UNCHANGED


class PunkRock(Ability):
    def power_modifier(self, hit: Hit) -> Modifier:
        return THREE_TENTHS_MORE if hit.move.sound else UNCHANGED

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        return HALF if hit.move.sound else UNCHANGED


class Pixilate(Ability):
    """Normal moves take on another type, and a fifth more power."""

    type: Type = FAIRY

    def modify_hit(self, hit: Hit) -> None:
        if hit.type is NORMAL and not hit.move.sets_own_type(hit.user):
            hit.type = self.type
            hit.converted = True

    def power_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if hit.converted else UNCHANGED


class Galvanize(Pixilate):
    type = ELECTRIC


class LiquidVoice(Ability):
    def modify_hit(self, hit: Hit) -> None:
        if hit.move.sound:
            hit.type = WATER


class Protean(Ability):
    """Once each time that it enters, its holder becomes the type of the move that it uses."""

    def on_commit(self, hit: Hit) -> None:
        user, type = hit.user, hit.type
        if hit.bounced or hit.move.calls_moves or hit.delayed or user.volatiles.has(SPENT):
            return
        if type is not TYPELESS and user.types != type.bit and change_types(hit.state, user, (type.name,), self):
            store(hit.state, user, hit.state.apply(SPENT, 0))

    def on_loss(self, state: State, mon: Pokemon) -> None:
        discard(state, mon, SPENT)


class Libero(Protean):
    pass


class Spent(Volatile):
    silent = True
    passes = False


SPENT: Final = Spent("protean")
