"""Changing a Pokémon's ability or types."""

from arena.engine import marks, shown, traits
from arena.engine.ability import NO_ABILITY, Ability
from arena.engine.cause import Cause
from arena.engine.move import NO_MOVE
from arena.engine.ops.announce import unaffected
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.types import Type
from arena_protocol.events import AbilityShown, TypesChanged


def is_ability_shielded(state: State, mon: Pokemon) -> bool:
    """If so, its item is announced."""
    if mon.has(traits.SHIELDS_ABILITY):
        unaffected(state, mon, mon.item)
    return mon.has(traits.SHIELDS_ABILITY)


def can_change_ability(state: State, mon: Pokemon) -> bool:
    return not mon.ability.permanent and not is_ability_shielded(state, mon) and mon.hp > 0


def drop_ability(state: State, mon: Pokemon) -> None:
    ability = mon.ability
    mon.ability = NO_ABILITY
    state.refresh()
    ability.on_loss(state, mon)


def install_ability(state: State, mon: Pokemon, ability: Ability) -> None:
    """Swaps its ability without a word. The new one has not started: see `start_ability`."""
    drop_ability(state, mon)
    mon.ability = ability
    mon.marks |= marks.ABILITY_CHANGED
    mon.shown &= ~shown.ANY_ABILITY
    state.refresh()


def show_new_ability(state: State, mon: Pokemon, cause: Cause, source: Pokemon) -> None:
    mon.cite(mon.ability)
    state.log(AbilityShown(mon.seat, mon.name, mon.ability.id, cause.tag, source.seat))


def start_ability(state: State, mon: Pokemon) -> None:
    if not mon.has(traits.NO_ABILITY):
        mon.ability.on_gain(state, mon)


def change_ability(state: State, mon: Pokemon, ability: Ability, cause: Cause, source: Pokemon) -> bool:
    """Both the old ability and the new are announced."""
    if ability.permanent or not can_change_ability(state, mon):
        return False
    mon.cite(mon.ability)
    state.log(AbilityShown(mon.seat, mon.name, mon.ability.id))
    install_ability(state, mon, ability)
    show_new_ability(state, mon, cause, source)
    start_ability(state, mon)
    return True


def change_types(state: State, mon: Pokemon, names: tuple[str, ...], cause: Cause = NO_MOVE) -> bool:
    """Nothing changes the types of a terastallized Pokémon, or of Arceus."""
    is_fixed = mon.marked(marks.TERASTALLIZED) or mon.body.species.startswith("arceus")
    return not is_fixed and _set_types(state, mon, names, cause)


def _set_types(state: State, mon: Pokemon, names: tuple[str, ...], cause: Cause) -> bool:
    mon.body = mon.body.with_types(names)
    mon.marks &= ~marks.GRAFTED
    state.refresh()
    state.log(TypesChanged(mon.seat, mon.name, names, cause.label, mon.cite(cause)))
    return True


def add_type(state: State, mon: Pokemon, type: Type) -> bool:
    if mon.marked(marks.TERASTALLIZED):
        return False
    _set_types(state, mon, (*mon.body.type_names, type.name), NO_MOVE)
    mon.marks |= marks.GRAFTED
    return True


def spend_ability(mon: Pokemon) -> bool:
    """True only the first time in a battle."""
    is_fresh = not mon.marked(marks.ABILITY_SPENT)
    mon.marks |= marks.ABILITY_SPENT
    return is_fresh
