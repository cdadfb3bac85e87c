"""Terastallization. Its part in the damage formula is in `damage.py`."""

from typing import Final

from arena.engine import marks
from arena.engine.disguise import unmask
from arena.engine.move import NO_MOVE
from arena.engine.ops.forms import change_form, rebuild
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_protocol.events import Terastallized

# The forms that these take, and keep, when they terastallize.
_TERA_FORMS: Final = {
    "ogerpon": "ogerpontealtera",
    "ogerponwellspring": "ogerponwellspringtera",
    "ogerponhearthflame": "ogerponhearthflametera",
    "ogerponcornerstone": "ogerponcornerstonetera",
    "terapagosterastal": "terapagosstellar",
    "morpekohangry": "morpekohangry",
}


def has_tera_form(mon: Pokemon) -> bool:
    """Such a species' looks cannot be borrowed together with Terastallization."""
    return mon.body.species.startswith(("ogerpon", "terapagos"))


def may_tera(mon: Pokemon) -> bool:
    return not (mon.is_transformed() and has_tera_form(mon))


def terastallize(state: State, mon: Pokemon) -> None:
    if mon.marked(marks.DISGUISED) and has_tera_form(state.team_of(mon)[mon.disguise_slot()]):
        unmask(state, mon)
    if mon.marked(marks.GRAFTED):
        mon.body = mon.body.with_types(mon.body.type_names[:-1])
    mon.marks = mon.marks & ~marks.GRAFTED | marks.TERASTALLIZED | marks.TERA_SPENT
    state.refresh()
    state.log(Terastallized(mon.seat, mon.name, mon.build.tera_type.name))
    if mon.body.species in _TERA_FORMS and not mon.is_transformed():
        change_form(state, mon, _TERA_FORMS[mon.body.species], NO_MOVE)


def end_tera(mon: Pokemon) -> None:
    """It has fainted."""
    mon.marks &= ~marks.TERASTALLIZED
    origin = mon.build.origin
    if origin is not None and mon.build.body.species in _TERA_FORMS.values():
        rebuild(mon, origin)
