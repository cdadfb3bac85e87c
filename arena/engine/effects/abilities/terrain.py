"""Abilities that make, need or clear terrain."""

from arena.engine.ability import Ability
from arena.engine.condition import WEATHER, Condition
from arena.engine.effects.conditions.terrain import ELECTRIC_TERRAIN, GRASSY_TERRAIN, MISTY_TERRAIN, PSYCHIC_TERRAIN
from arena.engine.hit import Hit
from arena.engine.modifiers import DOUBLE, THIRD_MORE, UNCHANGED, Modifier
from arena.engine.move import SPECIAL
from arena.engine.ops.announce import activate, show_ability
from arena.engine.ops.field import add_field_condition, end_field_condition
from arena.engine.ops.forms import is_form
from arena.engine.pokemon import Pokemon
from arena.engine.state import State


class ElectricSurge(Ability):
    terrain: Condition = ELECTRIC_TERRAIN

    def on_entry(self, state: State, mon: Pokemon) -> None:
        add_field_condition(state, self.terrain, self, mon)


class GrassySurge(ElectricSurge):
    terrain: Condition = GRASSY_TERRAIN


class MistySurge(ElectricSurge):
    terrain: Condition = MISTY_TERRAIN


class PsychicSurge(ElectricSurge):
    terrain: Condition = PSYCHIC_TERRAIN


class HadronEngine(Ability):
    def on_entry(self, state: State, mon: Pokemon) -> None:
        if not add_field_condition(state, ELECTRIC_TERRAIN, self, mon):
            activate(state, mon, self)

    def attack_modifier(self, hit: Hit) -> Modifier:
        return THIRD_MORE if hit.category == SPECIAL and hit.state.terrain is ELECTRIC_TERRAIN else UNCHANGED


class SeedSower(Ability):
    def on_damaged(self, hit: Hit) -> None:
        add_field_condition(hit.state, GRASSY_TERRAIN, self, hit.target)


class SurgeSurfer(Ability):
    def speed_modifier(self, state: State, mon: Pokemon) -> Modifier:
        return DOUBLE if state.terrain is ELECTRIC_TERRAIN else UNCHANGED


class TeraformZero(Ability):
    """Clears the weather and terrain as its holder terastallizes."""

    def on_gain(self, state: State, mon: Pokemon) -> None:
        if is_form(mon, "terapagosstellar") and (state.field.of_group(WEATHER).id or state.terrain.id):
            show_ability(state, mon)
            end_field_condition(state, state.field.of_group(WEATHER))
            end_field_condition(state, state.terrain)
