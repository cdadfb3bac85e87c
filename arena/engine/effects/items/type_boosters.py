"""Items that add a fifth to the power of some types."""

from arena.engine.effects.conditions.statuses import POISONED
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import FIFTH_MORE, UNCHANGED, Modifier
from arena.engine.ops.status import inflict
from arena.engine.types import (
    BUG,
    DARK,
    DRAGON,
    ELECTRIC,
    FAIRY,
    FIGHTING,
    FIRE,
    FLYING,
    GHOST,
    GRASS,
    GROUND,
    ICE,
    NORMAL,
    POISON,
    PSYCHIC,
    ROCK,
    STEEL,
    TYPELESS,
    WATER,
    Type,
)


class TypeBooster(Item):
    type: Type = TYPELESS

    def power_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if hit.type is self.type else UNCHANGED


class BlackBelt(TypeBooster):
    type = FIGHTING


class BlackGlasses(TypeBooster):
    type = DARK


class Charcoal(TypeBooster):
    type = FIRE


class DragonFang(TypeBooster):
    type = DRAGON


class FairyFeather(TypeBooster):
    type = FAIRY


class HardStone(TypeBooster):
    type = ROCK


class Magnet(TypeBooster):
    type = ELECTRIC


class MetalCoat(TypeBooster):
    type = STEEL


class MiracleSeed(TypeBooster):
    type = GRASS


class MysticWater(TypeBooster):
    type = WATER


class NeverMeltIce(TypeBooster):
    type = ICE


class SharpBeak(TypeBooster):
    type = FLYING


class SilkScarf(TypeBooster):
    type = NORMAL


class SilverPowder(TypeBooster):
    type = BUG


class SoftSand(TypeBooster):
    type = GROUND


class SpellTag(TypeBooster):
    type = GHOST


class TwistedSpoon(TypeBooster):
    type = PSYCHIC


class DracoPlate(TypeBooster):
    type = DRAGON


class DreadPlate(TypeBooster):
    type = DARK


class EarthPlate(TypeBooster):
    type = GROUND


class FistPlate(TypeBooster):
    type = FIGHTING


class FlamePlate(TypeBooster):
    type = FIRE


class IciclePlate(TypeBooster):
    type = ICE


class InsectPlate(TypeBooster):
    type = BUG


class IronPlate(TypeBooster):
    type = STEEL


class MeadowPlate(TypeBooster):
    type = GRASS


class MindPlate(TypeBooster):
    type = PSYCHIC


class PixiePlate(TypeBooster):
    type = FAIRY


class SkyPlate(TypeBooster):
    type = FLYING


class SplashPlate(TypeBooster):
    type = WATER


class SpookyPlate(TypeBooster):
    type = GHOST


class StonePlate(TypeBooster):
    type = ROCK


class ToxicPlate(TypeBooster):
    type = POISON


class ZapPlate(TypeBooster):
    type = ELECTRIC


class PoisonBarb(TypeBooster):
    type = POISON

    def on_flung(self, hit: Hit) -> None:
        inflict(hit.state, hit.target, POISONED, hit.move, hit.user)
