"""Items that work only for certain species."""

from arena.engine.effects.conditions.statuses import PARALYSIS
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import DOUBLE, FIFTH_MORE, UNCHANGED, Modifier
from arena.engine.ops.status import inflict
from arena.engine.records import SPECIES, SpeciesRecord
from arena.engine.sheet import PokemonSet
from arena.engine.types import DRAGON, GHOST, PSYCHIC, STEEL, TYPELESS, WATER, Type


def _serves(item: Item, species: SpeciesRecord) -> bool:
    """Any form of the item's species."""
    return any(SPECIES[user].number == species.number for user in item.users)


class LightBall(Item):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if _serves(self, hit.user.build.species) else UNCHANGED

    def on_flung(self, hit: Hit) -> None:
        inflict(hit.state, hit.target, PARALYSIS, hit.move, hit.user)


class SignatureOrb(Item):
    """Adds a fifth to the power of its species' Dragon moves, and of one more type."""

    type: Type = TYPELESS

    def power_modifier(self, hit: Hit) -> Modifier:
        boosted = hit.type is DRAGON or hit.type is self.type
        return FIFTH_MORE if boosted and _serves(self, hit.user.build.species) else UNCHANGED


class AdamantOrb(SignatureOrb):
    type = STEEL


class LustrousOrb(SignatureOrb):
    type = WATER


class GriseousOrb(SignatureOrb):
    type = GHOST


class SoulDew(SignatureOrb):
    type = PSYCHIC


class FormOrb(SignatureOrb):
    """Also keeps its species in its Origin form, and cannot be parted from it."""

    def belongs_to(self, species: SpeciesRecord) -> bool:
        return _serves(self, species)


class AdamantCrystal(FormOrb):
    type = STEEL


class LustrousGlobe(FormOrb):
    type = WATER


class GriseousCore(FormOrb):
    type = GHOST


class FormItem(Item):
    def belongs_to(self, species: SpeciesRecord) -> bool:
        return _serves(self, species)


class RustedSword(FormItem):
    """Crowns its species as the battle starts, and turns its Iron Head into another move."""

    move: str = "behemothblade"

    def starting_form(self, sheet: PokemonSet) -> str:
        return self.users[0] if _serves(self, SPECIES[sheet.species]) else ""

    def starting_move(self, sheet: PokemonSet, move: str) -> str:
        return self.move if move == "ironhead" and self.move not in sheet.moves and self.starting_form(sheet) else move


class RustedShield(RustedSword):
    move = "behemothbash"


class CornerstoneMask(FormItem):
    def power_modifier(self, hit: Hit) -> Modifier:
        return FIFTH_MORE if hit.user.build.body.species.startswith(self.users[0]) else UNCHANGED


class HearthflameMask(CornerstoneMask):
    pass


class WellspringMask(CornerstoneMask):
    pass
