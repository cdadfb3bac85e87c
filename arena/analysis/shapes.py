"""Forms, Terastallization and disguises, as a view shows them."""

from typing import Final

from arena.analysis.guesses import NEUTRAL, guess_build
from arena.engine import marks
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.preview import previewed_species
from arena.engine.records import SPECIES, to_id
from arena.engine.state import State
from arena.engine.types import STELLAR
from arena_protocol.views import PokemonView, SideView

# A view does not say whether a form lasts. Those of these species end when the Pokémon leaves the field,
# but for that of a terastallized Morpeko.
_PASSING: Final = ("Cramorant", "Meloetta", "Minior", "Morpeko")


def _is_passing(seen: PokemonView) -> bool:
    return seen.form.startswith(_PASSING) and not (seen.terastallized and seen.species == "Morpeko")


def lasting_form(seen: PokemonView) -> str:
    """The species id of a form that it keeps on the bench, or ""."""
    return "" if not seen.form or _is_passing(seen) else to_id(seen.form)


def is_hidden_form(species: str) -> bool:
    """Whether team preview shows it as its base species."""
    mon = fresh_pokemon(guess_build(species, 100, "", (), "", "", None, NEUTRAL), 0, 0)
    return previewed_species(mon) is not SPECIES[species]


def take_passing_form(mon: Pokemon, seen: PokemonView) -> None:
    if _is_passing(seen):
        mon.body = mon.build.reshaped(to_id(seen.form), mon.build.body.moves).body


def body_types(seen: PokemonView) -> tuple[str, ...]:
    """Its types beneath any Tera type, which still give their bonus."""
    if seen.terastallized and seen.tera_type != STELLAR.name:
        return SPECIES[to_id(seen.transformed or seen.form or seen.species)].types
    return seen.types


def model_of(state: State, mon: Pokemon, seen: PokemonView) -> Pokemon:
    """The foe that it has turned into, in whichever form."""
    number = SPECIES[to_id(seen.transformed)].number
    for model in [state.foe(mon), *state.side_of(state.foe(mon)).bench]:
        if model.build.species.number == number:
            return model
    return mon


def mark_active(state: State, mon: Pokemon, side: SideView, is_preview: bool) -> None:
    """What the Pokémon on the field carries for its side, and its disguise."""
    if state.setup.tera and not side.can_tera:
        mon.marks |= marks.TERA_SPENT
    if is_preview:
        mon.marks |= marks.PREVIEWING | marks.LEAVING
        mon.appeared = 0
    if disguise := side.active.disguise:
        for teammate in reversed(state.side_of(mon).bench):
            if teammate.build.name == disguise:
                mon.marks |= marks.DISGUISED | marks.DISGUISE_SLOT * teammate.slot
                mon.name = disguise
                return
