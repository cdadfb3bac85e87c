"""Changing a Pokémon's form."""

from arena.engine import marks
from arena.engine.body import Body, Build
from arena.engine.cause import FORM, Cause
from arena.engine.modifiers import at_least_one
from arena.engine.ops.hp import gain_hp
from arena.engine.ops.identity import install_ability, start_ability
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena_protocol.events import FormChanged


def is_form(mon: Pokemon, form: str) -> bool:
    """Whether it is in the form of this species id, and not by Transform."""
    return mon.body.species == form and not mon.is_transformed()


def is_kind(mon: Pokemon, base: str) -> bool:
    """Whether it is any form of this species, and not by Transform."""
    return mon.body.species.startswith(base) and not mon.is_transformed()


def shift_form(state: State, mon: Pokemon, form: str, cause: Cause) -> None:
    """Until it leaves the field. Its ability stays."""
    _take_shape(state, mon, mon.build.reshaped(form, mon.build.body.moves))
    state.log(FormChanged(mon.seat, mon.name, SPECIES[form].name, False, cause.label, mon.cite(cause)))


def change_form(state: State, mon: Pokemon, form: str, cause: Cause) -> None:
    """For good, with the form's own ability. It keeps the damage that it has taken."""
    build = mon.build.reshaped(form, mon.build.body.moves)
    old = mon.build
    rebuild(mon, build)
    _take_shape(state, mon, build)
    state.log(FormChanged(mon.seat, mon.name, SPECIES[form].name, True, cause.label, mon.cite(cause)))
    if build.max_hp != old.max_hp:
        gain_hp(state, mon, 0, FORM)
    if build.ability is not old.ability:
        install_ability(state, mon, build.ability)
        mon.marks &= ~marks.ABILITY_CHANGED
        mon.shown |= mon.ability_bits()
        start_ability(state, mon)


def rebuild(mon: Pokemon, build: Build) -> None:
    growth = build.max_hp - mon.max_hp
    mon.build = build
    mon.max_hp = build.max_hp
    mon.hp = at_least_one(mon.hp + growth) if mon.hp else 0
    mon.seen_hp = at_least_one(mon.seen_hp + growth) if mon.seen_hp else 0


def _take_shape(state: State, mon: Pokemon, build: Build) -> None:
    shape, body = build.body, mon.body
    mon.marks &= ~marks.GRAFTED
    mon.body = Body(shape.species, shape.type_names, shape.stats, body.moves, body.copied) if body.copied else shape
    state.refresh()
