"""Ways in which the foe on the field may prove to be of other types than a view shows."""

from functools import lru_cache

from mypy_extensions import i64

from arena.engine import marks, shown
from arena.engine.ability import ABILITIES
from arena.engine.formats import Format
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.teams.allowed import species_pool
from arena.engine.types import TYPES


def surprises(state: State, side: i64) -> list[State]:
    """The state with this side's Pokémon terastallized to each type, and as each Pokémon that could be posing as it."""
    mon = state.active(side)
    found: list[State] = []
    if state.can_tera(mon):
        only = mon.build.species.tera_type
        found += [_retyped(state, side, (name,), mon.ability.id) for name in TYPES if only in ("", name)]
    for species in _impostors(state.setup.format):
        if any(_could_be(teammate, species) for teammate in state.side_of(mon).bench):
            types = mon.type_names() if mon.has_tera_type() else SPECIES[species].types
            found.append(_retyped(state, side, types, "illusion"))
    return found


def could_be_anything(state: State, side: i64) -> bool:
    """Where any set is allowed, its species does not bound what it has yet to show."""
    mon = state.active(side)
    return state.setup.format.any_set and not (mon.shown & shown.ABILITY and len(mon.body.moves) == 4)


def _could_be(teammate: Pokemon, species: str) -> bool:
    return teammate.hp > 0 and (not teammate.appeared or teammate.build.sheet.species == species)


def _retyped(state: State, side: i64, types: tuple[str, ...], ability: str) -> State:
    variant = state.copy()
    mon = variant.active(side)
    mon.marks &= ~marks.TERASTALLIZED
    mon.body = mon.body.with_types(types)
    mon.ability = ABILITIES[ability]
    variant.refresh()
    return variant


@lru_cache(maxsize=64)
def _impostors(rules: Format) -> list[str]:
    return [id for id in species_pool(rules).values() if "illusion" in SPECIES[id].abilities]
