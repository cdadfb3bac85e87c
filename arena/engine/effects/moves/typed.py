"""Moves whose type or working depends on their user's form, item or Tera type."""

from mypy_extensions import i64

from arena.engine import marks
from arena.engine.cause import FIZZLED, UNDECIDED, Outcome
from arena.engine.effects.items.type_boosters import Plate
from arena.engine.effects.moves.formula import use_better_stat
from arena.engine.hit import Hit
from arena.engine.move import Move
from arena.engine.ops.announce import failed
from arena.engine.ops.forms import is_form, is_kind, shift_form
from arena.engine.ops.identity import change_types
from arena.engine.ops.stages import boost
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.stats import ATK, SPA, stages
from arena.engine.types import DARK, ELECTRIC, STELLAR, TYPELESS, TYPES


class TeraBlast(Move):
    def sets_own_type(self, user: Pokemon) -> bool:
        return user.marked(marks.TERASTALLIZED)

    def prepare(self, hit: Hit) -> None:
        if self.sets_own_type(hit.user):
            hit.type = hit.user.build.tera_type
            use_better_stat(hit)

    def base_power(self, hit: Hit) -> i64:
        return 100 if hit.type is STELLAR else self.power

    def after_hit(self, hit: Hit) -> None:
        if hit.type is STELLAR:
            boost(hit.state, hit.user, stages(ATK, -1) | stages(SPA, -1), self, hit.user)


class TeraStarstorm(Move):
    def prepare(self, hit: Hit) -> None:
        if hit.user.body.species == "terapagosstellar":
            hit.type = STELLAR
            if hit.user.marked(marks.TERASTALLIZED):
                use_better_stat(hit)


class Judgment(Move):
    def sets_own_type(self, user: Pokemon) -> bool:
        return True

    def prepare(self, hit: Hit) -> None:
        item = hit.user.working_item()
        if isinstance(item, Plate):
            hit.type = item.type


class RevelationDance(Move):
    def sets_own_type(self, user: Pokemon) -> bool:
        return True

    def prepare(self, hit: Hit) -> None:
        names = [name for name in hit.user.type_names() if name in TYPES]
        hit.type = TYPES[names[0]] if names else TYPELESS


class IvyCudgel(Move):
    def prepare(self, hit: Hit) -> None:
        if hit.user.body.species.startswith("ogerpon"):
            hit.type = TYPES[SPECIES[hit.user.body.species].types[-1]]


class AuraWheel(Move):
    def prepare(self, hit: Hit) -> None:
        if hit.user.body.species == "morpekohangry":
            hit.type = DARK

    def works(self, hit: Hit) -> bool:
        return hit.user.body.species.startswith("morpeko")


class RelicSong(Move):
    def after_move(self, hit: Hit) -> None:
        user = hit.user
        if hit.number and user.hp and not hit.drops_secondaries and is_kind(user, "meloetta"):
            shift_form(hit.state, user, "meloettapirouette" if is_form(user, "meloetta") else "meloetta", self)


class DoubleShock(Move):
    """Needs the Electric type, and uses it up."""

    def launch(self, hit: Hit) -> Outcome:
        if hit.user.has_type(ELECTRIC):
            return UNDECIDED
        failed(hit.state, hit.user)
        return FIZZLED

    def after_hit(self, hit: Hit) -> None:
        names = [TYPELESS.name if name == ELECTRIC.name else name for name in hit.user.type_names()]
        change_types(hit.state, hit.user, tuple(names))
