"""Abilities that change their holder's form, or its looks."""

from typing import Final

from mypy_extensions import i64

from arena.engine import marks, shown, traits, upkeep_order
from arena.engine.ability import Ability
from arena.engine.cause import Cause
from arena.engine.condition import Condition
from arena.engine.disguise import disguise, unmask
from arena.engine.effects.conditions.statuses import PARALYSIS, SLEEP
from arena.engine.effects.conditions.weather import SNOW
from arena.engine.hit import Hit
from arena.engine.move import PHYSICAL
from arena.engine.ops.announce import activate, ward_off
from arena.engine.ops.forms import change_form, is_form, is_kind, shift_form
from arena.engine.ops.hp import hurt
from arena.engine.ops.stages import boost
from arena.engine.ops.status import inflict
from arena.engine.ops.volatiles import Volatile, discard, store
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import DEF, stages
from arena.engine.tera import has_tera_form

_BROKEN_FORMS: Final = {"mimikyu": "mimikyubusted", "mimikyutotem": "mimikyubustedtotem", "eiscue": "eiscuenoice"}


class Cracked(Volatile):
    """Its shell has taken a blow, and is about to break."""

    silent = True
    secret = True
    passes = False


CRACKED: Final = Cracked("cracked")


class Shell(Ability):
    """Takes one blow in its holder's place, which leaves it in another form."""

    def covers(self, mon: Pokemon, physical: bool) -> bool:
        return mon.body.species in _BROKEN_FORMS and not mon.is_transformed()

    def effectiveness_taken(self, hit: Hit, doublings: i64) -> i64:
        return 0 if self.covers(hit.target, hit.category == PHYSICAL) and not hit.on_decoy else doublings

    def soaks_blow(self, state: State, mon: Pokemon, physical: bool) -> bool:
        if self.covers(mon, physical):
            activate(state, mon, self)
            store(state, mon, state.apply(CRACKED, 0))
        return self.covers(mon, physical)

    def on_update(self, state: State, mon: Pokemon) -> None:
        if discard(state, mon, CRACKED):
            self.shatter(state, mon)

    def shatter(self, state: State, mon: Pokemon) -> None:
        change_form(state, mon, _BROKEN_FORMS[mon.body.species], self)


class Disguise(Shell):
    def covers(self, mon: Pokemon, physical: bool) -> bool:
        return is_kind(mon, "mimikyu") and super().covers(mon, physical)

    def shatter(self, state: State, mon: Pokemon) -> None:
        super().shatter(state, mon)
        hurt(state, mon, mon.max_hp // 8, self, mon)


class IceFace(Shell):
    """Covers physical blows only, and grows back when snow begins or its holder enters in snow."""

    entry_order: i64 = 2

    def covers(self, mon: Pokemon, physical: bool) -> bool:
        return physical and is_form(mon, "eiscue")

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if state.weather is SNOW and is_form(mon, "eiscuenoice"):
            change_form(state, mon, "eiscue", self)

    def on_field_change(self, state: State, mon: Pokemon, condition: Condition) -> None:
        if condition is SNOW and mon.hp:
            self.on_entry(state, mon)


class ZeroToHero(Ability):
    def on_exit(self, state: State, mon: Pokemon) -> None:
        if is_form(mon, "palafin"):
            change_form(state, mon, "palafinhero", self)


class TeraShift(Ability):
    entry_order: i64 = -3

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if is_form(mon, "terapagos"):
            change_form(state, mon, "terapagosterastal", self)


class HungerSwitch(Ability):
    upkeep_order: i64 = upkeep_order.FORMS

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        if is_kind(mon, "morpeko") and not mon.marked(marks.TERASTALLIZED):
            shift_form(state, mon, "morpekohangry" if is_form(mon, "morpeko") else "morpeko", self)


class ShieldsDown(Ability):
    """Above half HP its holder is in a shell, which keeps off statuses."""

    entry_order: i64 = 1
    upkeep_order: i64 = upkeep_order.FORMS

    def on_entry(self, state: State, mon: Pokemon) -> None:
        if is_kind(mon, "minior") and is_form(mon, "miniormeteor") != (mon.hp * 2 > mon.max_hp):
            shift_form(state, mon, "miniormeteor" if mon.hp * 2 > mon.max_hp else mon.build.sheet.species, self)

    def end_of_turn(self, state: State, mon: Pokemon) -> None:
        self.on_entry(state, mon)

    def blocks_status(self, state: State, mon: Pokemon, status: Condition, cause: Cause, source: Pokemon) -> bool:
        return is_form(mon, "miniormeteor") and ward_off(state, mon, self, cause)

    def blocks_volatile(self, state: State, mon: Pokemon, volatile: Condition, cause: Cause, source: Pokemon) -> bool:
        return volatile.id == "yawn" and self.blocks_status(state, mon, SLEEP, cause, source)


class GulpMissile(Ability):
    """Surf and Dive catch a prey, which is spat at the next attacker."""

    def before_damage(self, hit: Hit) -> None:
        if hit.move.id == "surf":
            self._catch(hit.state, hit.user)

    def skips_charge(self, hit: Hit) -> bool:
        if hit.move.id == "dive":
            self._catch(hit.state, hit.user)
        return False

    def _catch(self, state: State, mon: Pokemon) -> None:
        if is_form(mon, "cramorant"):
            shift_form(state, mon, "cramorantgulping" if mon.hp * 2 > mon.max_hp else "cramorantgorging", self)

    def on_damaged(self, hit: Hit) -> None:
        state, user, target = hit.state, hit.user, hit.target
        is_loaded = is_kind(target, "cramorant") and not is_form(target, "cramorant")
        if not is_loaded or not user.hp or user is not state.foe(target) or target.has(traits.OUT_OF_REACH):
            return
        hurt(state, user, user.max_hp // 4, self, target)
        if is_form(target, "cramorantgulping"):
            boost(state, user, stages(DEF, -1), self, target)
        else:
            inflict(state, user, PARALYSIS, self, target)
        shift_form(state, target, "cramorant", self)


class Multitype(Ability):
    """The plates do its work: see `Plate`."""


class Illusion(Ability):
    """Its holder enters as the last of its party that can fight, until an attack hurts it."""

    def before_entry(self, state: State, mon: Pokemon) -> None:
        fit = [teammate for teammate in state.side_of(mon).bench if teammate.hp]
        if fit:
            model = max(fit, key=lambda teammate: teammate.position)
            if not (mon.marked(marks.TERASTALLIZED) and has_tera_form(model)):
                disguise(state, mon, model)

    def on_damaged(self, hit: Hit) -> None:
        self.on_loss(hit.state, hit.target)

    def on_loss(self, state: State, mon: Pokemon) -> None:
        if unmask(state, mon):
            mon.shown |= shown.SHEET_ABILITY if mon.ability is not self else mon.ability_bits()
