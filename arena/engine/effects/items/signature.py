"""Items that work only for certain species."""

from arena.engine.effects.conditions.statuses import PARALYSIS
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import DOUBLE, UNCHANGED, Modifier
from arena.engine.ops.status import inflict


class LightBall(Item):
    def attack_modifier(self, hit: Hit) -> Modifier:
        return DOUBLE if hit.user.build.sheet.species in self.users else UNCHANGED

    def on_flung(self, hit: Hit) -> None:
        inflict(hit.state, hit.target, PARALYSIS, hit.move, hit.user)


class BoosterEnergy(Item):
    no_effect = "It works only with Protosynthesis or Quark Drive."
