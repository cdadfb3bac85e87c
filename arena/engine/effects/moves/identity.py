"""Moves that change abilities or types."""

from mypy_extensions import i64

from arena.engine import traits
from arena.engine.ability import ABILITIES
from arena.engine.cause import Cause
from arena.engine.dice import MOVE_LUCK
from arena.engine.hit import Hit
from arena.engine.move import Move
from arena.engine.ops.announce import show_ability, shrug
from arena.engine.ops.identity import (
    add_type,
    can_change_ability,
    change_ability,
    change_types,
    install_ability,
    is_ability_shielded,
    show_new_ability,
    start_ability,
)
from arena.engine.ops.volatiles import Volatile
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import GRASS, PSYCHIC, TYPES, WATER


class SimpleBeam(Move):
    given: str = "simple"

    def on_hit(self, hit: Hit) -> bool:
        ability = ABILITIES[self.given]
        is_immune = hit.target.ability is ability or hit.target.ability.id == "truant"
        return not is_immune and change_ability(hit.state, hit.target, ability, self, hit.user)


class WorrySeed(SimpleBeam):
    given = "insomnia"


def _copy_ability(hit: Hit, giver: Pokemon, taker: Pokemon, barring_flag: str) -> bool:
    ability = giver.ability
    if taker.ability is ability or barring_flag in ability.flags:
        return False
    if not change_ability(hit.state, taker, ability, hit.move, hit.user):
        return False
    show_ability(hit.state, giver)
    return True


class Entrainment(Move):
    def on_hit(self, hit: Hit) -> bool:
        return hit.target.ability.id != "truant" and _copy_ability(hit, hit.user, hit.target, "noentrain")


class RolePlay(Move):
    def on_hit(self, hit: Hit) -> bool:
        return _copy_ability(hit, hit.target, hit.user, "failroleplay")


class Doodle(RolePlay):
    def on_hit(self, hit: Hit) -> bool:
        return super().on_hit(hit) or shrug(hit)


class SkillSwap(Move):
    def on_hit(self, hit: Hit) -> bool:
        state, user, target = hit.state, hit.user, hit.target
        mine, theirs = user.ability, target.ability
        if "failskillswap" in mine.flags or "failskillswap" in theirs.flags:
            return False
        if is_ability_shielded(state, target) or is_ability_shielded(state, user):
            return False
        user.cite(mine)
        target.cite(theirs)
        install_ability(state, user, theirs)
        install_ability(state, target, mine)
        show_new_ability(state, user, self, user)
        show_new_ability(state, target, self, user)
        start_ability(state, target)
        start_ability(state, user)
        return True


class Suppressed(Volatile):
    traits: i64 = traits.NO_ABILITY

    def begin(self, state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> bool:
        if not can_change_ability(state, mon):
            return False
        super().begin(state, mon, cause, source)
        mon.ability.on_loss(state, mon)
        return True


Suppressed("gastroacid")


class GastroAcid(Move):
    pass


class Soak(Move):
    def on_hit(self, hit: Hit) -> bool:
        return hit.target.types != WATER.bit and change_types(hit.state, hit.target, (WATER.name,))


class MagicPowder(Move):
    def on_hit(self, hit: Hit) -> bool:
        return hit.target.types != PSYCHIC.bit and change_types(hit.state, hit.target, (PSYCHIC.name,))


class ForestsCurse(Move):
    def on_hit(self, hit: Hit) -> bool:
        target = hit.target
        return not target.has_type(GRASS) and add_type(hit.state, target, GRASS)


class ReflectType(Move):
    def on_hit(self, hit: Hit) -> bool:
        return change_types(hit.state, hit.user, hit.target.type_names())


class Conversion(Move):
    def on_hit(self, hit: Hit) -> bool:
        type = hit.user.body.moves[0].type
        return not hit.user.has_type(type) and change_types(hit.state, hit.user, (type.name,))


class Conversion2(Move):
    """Turns its user into a type that resists the foe's last move."""

    def on_hit(self, hit: Hit) -> bool:
        user, attack = hit.user, hit.target.last_type
        resistant = (attack.weak_against | attack.useless_against) & ~user.types
        names = [name for name, type in TYPES.items() if type.bit & resistant]
        return len(names) > 0 and change_types(hit.state, user, (names[hit.state.below(user, MOVE_LUCK, len(names))],))
