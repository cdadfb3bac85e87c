"""Berries that answer an attack."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.hit import Hit
from arena.engine.item import Item
from arena.engine.modifiers import HALF, UNCHANGED, Modifier
from arena.engine.move import NO_MOVE, PHYSICAL, SPECIAL
from arena.engine.ops.hp import heal, hurt
from arena.engine.ops.items import eat, eat_own_berry, is_unnerved, ripeness, spend_item
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, SPD, stages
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


class ResistBerry(Item):
    """Halves one super-effective hit of its type."""

    type: Type = TYPELESS

    def foe_damage_modifier(self, hit: Hit) -> Modifier:
        applies = hit.type is self.type and (hit.effectiveness > 0 or self.type is NORMAL) and not hit.on_decoy
        return HALF // ripeness(hit.target) if applies and eat_own_berry(hit.state, hit.target) else UNCHANGED


class BabiriBerry(ResistBerry):
    type = STEEL


class ChartiBerry(ResistBerry):
    type = ROCK


class ChilanBerry(ResistBerry):
    type = NORMAL


class ChopleBerry(ResistBerry):
    type = FIGHTING


class CobaBerry(ResistBerry):
    type = FLYING


class ColburBerry(ResistBerry):
    type = DARK


class HabanBerry(ResistBerry):
    type = DRAGON


class KasibBerry(ResistBerry):
    type = GHOST


class KebiaBerry(ResistBerry):
    type = POISON


class OccaBerry(ResistBerry):
    type = FIRE


class PasshoBerry(ResistBerry):
    type = WATER


class PayapaBerry(ResistBerry):
    type = PSYCHIC


class RindoBerry(ResistBerry):
    type = GRASS


class RoseliBerry(ResistBerry):
    type = FAIRY


class ShucaBerry(ResistBerry):
    type = GROUND


class TangaBerry(ResistBerry):
    type = BUG


class WacanBerry(ResistBerry):
    type = ELECTRIC


class YacheBerry(ResistBerry):
    type = ICE


class EnigmaBerry(Item):
    def on_hit_landed(self, hit: Hit) -> None:
        if hit.effectiveness > 0 and not hit.target.has(traits.NO_HEALING) and eat_own_berry(hit.state, hit.target):
            heal(hit.state, hit.target, hit.target.max_hp // 4 * ripeness(hit.target), self)


class JabocaBerry(Item):
    """Hurts the attacker, even as its holder faints."""

    category: i64 = PHYSICAL

    def on_damaged(self, hit: Hit) -> None:
        state, user, target = hit.state, hit.user, hit.target
        hurts = hit.category == self.category and user is state.foe(target) and not user.has(traits.NO_INDIRECT_DAMAGE)
        if hurts and user.hp and not is_unnerved(state, target):
            spend_item(state, target, NO_MOVE)
            eat(state, target, self)
            hurt(state, user, user.max_hp * ripeness(target) // 8, self, target)


class RowapBerry(JabocaBerry):
    category: i64 = SPECIAL


class KeeBerry(Item):
    category: i64 = PHYSICAL

    def after_hits_taken(self, hit: Hit) -> None:
        if hit.category == self.category:
            eat_own_berry(hit.state, hit.target)

    def on_eaten(self, state: State, mon: Pokemon) -> None:
        boost(state, mon, stages(DEF if self.category == PHYSICAL else SPD, ripeness(mon)), self, mon)


class MarangaBerry(KeeBerry):
    category: i64 = SPECIAL
