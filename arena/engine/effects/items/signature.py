"""Items that work only for certain species."""

from arena.engine.effects.conditions.statuses import PARALYSIS
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import DOUBLE, FIFTH_MORE, UNCHANGED, Modifier
from arena.engine.ops.status import inflict
from arena.engine.records import SPECIES, SpeciesRecord
from arena.engine.types import DRAGON, GHOST, PSYCHIC, STEEL, TYPELESS, WATER, Type


class LightBall(Item):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.user.build.sheet.species in self.users else UNCHANGED

    def on_flung(self, hit: Hit) -> None:
        inflict(hit.state, hit.target, PARALYSIS, hit.move, hit.user)


class BoosterEnergy(Item):
    no_effect = "It works only with Protosynthesis or Quark Drive."


class SignatureOrb(Item):
    """Adds a fifth to the power of its species' Dragon moves, and of one more type."""

    type: Type = TYPELESS

    def power_modifier(self, hit: Hit) -> Modifier:
        boosted = hit.type is DRAGON or hit.type is self.type
        return FIFTH_MORE if boosted and hit.user.build.sheet.species in self.users else UNCHANGED


class AdamantOrb(SignatureOrb):
    type = STEEL


class LustrousOrb(SignatureOrb):
    type = WATER


class GriseousOrb(SignatureOrb):
    type = GHOST


class SoulDew(SignatureOrb):
    type = PSYCHIC


class FormItem(Item):
    """Gives one species another form. The engine has no forms yet, so only other species may hold it."""

    def can_be_held_by(self, species: SpeciesRecord) -> bool:
        return all(SPECIES[user].number != species.number for user in self.users)


class AdamantCrystal(FormItem):
    pass


class LustrousGlobe(FormItem):
    pass


class GriseousCore(FormItem):
    pass


class RustedSword(FormItem):
    pass


class RustedShield(FormItem):
    pass


class CornerstoneMask(FormItem):
    pass


class HearthflameMask(FormItem):
    pass


class WellspringMask(FormItem):
    pass
