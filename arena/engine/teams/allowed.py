"""What a format lets a team bring."""

from collections.abc import Collection
from functools import cache
from typing import Final

from arena.engine.formats import Format
from arena.engine.records import ITEMS, MOVES, SPECIES, SpeciesRecord, learnsets

PRESENT_MOVES: Final = frozenset(id for id, move in MOVES.items() if not move.absent)
PRESENT_ITEMS: Final = frozenset(id for id, item in ITEMS.items() if not item.absent)
PRESENT_ABILITIES: Final = frozenset(id for it in SPECIES.values() if not it.absent for id in it.abilities)

_KNOWABLE: Final = PRESENT_MOVES - {"struggle"}
_FORMS_IN_BATTLE: Final = {item: id for id, it in SPECIES.items() if it.battle_only for item in it.required_items}


def plain_form(species: str) -> str:
    """The species itself, or the one from which it differs only in looks."""
    return SPECIES[species].base if SPECIES[species].cosmetic else species


@cache
def species_pool(rules: Format) -> dict[str, str]:
    """The id of each species and form that a team can bring, by its name. Cosmetic forms go with their plain one."""
    return {it.name: id for id, it in SPECIES.items() if not it.cosmetic and not why_left_out(id, rules)}


def why_left_out(id: str, rules: Format) -> str:
    """The end of a sentence that begins with the species' name, or "" if the format has it."""
    species, names = SPECIES[id], {id, plain_form(id)}
    if species.number > rules.last_species_number:
        return f"is not in {rules.id}, which has species 1 to {rules.last_species_number}."
    if species.form and not rules.other_forms:
        return f"is not in {rules.id}, which has no other forms. Did you mean {SPECIES[species.base].name}?"
    if species.battle_only or (species.absent and not (rules.earlier_generations and _fits_generation_9(species))):
        return f"is not in {rules.id}: no team in Generation 9 can bring it."
    if rules.species and names.isdisjoint(rules.species):
        return f"is not in {rules.id}, which lists its species."
    if not names.isdisjoint(rules.banned_species):
        return f"is banned in {rules.id}."
    return ""


def _fits_generation_9(species: SpeciesRecord) -> bool:
    needs_absent_item = species.required_items and PRESENT_ITEMS.isdisjoint(species.required_items)
    return not (needs_absent_item or PRESENT_ABILITIES.isdisjoint(species.abilities) or "Gmax" in species.form)


def learnable(species: str, rules: Format) -> frozenset[str]:
    """The moves that the species can know in the format, banned ones among them."""
    return _KNOWABLE if rules.any_set else learnsets(rules.earlier_generations)[species]


def own_abilities(species: str, rules: Format) -> Collection[str]:
    """The abilities that the species can have in the format, banned ones among them."""
    return PRESENT_ABILITIES if rules.any_set else [id for id in SPECIES[species].abilities if id in PRESENT_ABILITIES]


def form_brought(item: str) -> str:
    """The form that the item gives to its own species, before the battle or as it begins, or ""."""
    return ITEMS[item].gives_form or _FORMS_IN_BATTLE.get(item, "")
