"""Items that add a fifth to the power of some types."""

from arena.engine.effects.conditions.statuses import POISONED
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import FIFTH_MORE, UNCHANGED, Modifier
from arena.engine.ops.status import inflict
from arena.engine.records import SpeciesRecord
from arena.engine.sheet import PokemonSet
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


class Plate(TypeBooster):
    """Also gives Arceus its type, and cannot be parted from it."""

    def belongs_to(self, species: SpeciesRecord) -> bool:
        return species.name.startswith("Arceus")

    def starting_form(self, sheet: PokemonSet) -> str:
        is_shaped = sheet.ability == "multitype" and sheet.species.startswith("arceus")
        return f"arceus{self.type.name.lower()}" if is_shaped else ""


class DracoPlate(Plate):
    type = DRAGON


class DreadPlate(Plate):
    type = DARK


class EarthPlate(Plate):
    type = GROUND


class FistPlate(Plate):
    type = FIGHTING


class FlamePlate(Plate):
    type = FIRE


class IciclePlate(Plate):
    type = ICE


class InsectPlate(Plate):
    type = BUG


class IronPlate(Plate):
    type = STEEL


class MeadowPlate(Plate):
    type = GRASS


class MindPlate(Plate):
    type = PSYCHIC


class PixiePlate(Plate):
    type = FAIRY


class SkyPlate(Plate):
    type = FLYING


class SplashPlate(Plate):
    type = WATER


class SpookyPlate(Plate):
    type = GHOST


class StonePlate(Plate):
    type = ROCK


class ToxicPlate(Plate):
    type = POISON


class ZapPlate(Plate):
    type = ELECTRIC


class PoisonBarb(TypeBooster):
    type = POISON

    def on_flung(self, hit: Hit) -> None:
        inflict(hit.state, hit.target, POISONED, hit.move, hit.user)
