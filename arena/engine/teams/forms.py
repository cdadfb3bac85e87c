"""Forms that depend on an item, a move or the battle."""

from typing import Final

from arena.engine.formats import Format
from arena.engine.records import ITEMS, MOVES, SPECIES
from arena.engine.teams.allowed import form_brought
from arena.engine.teams.draft import Draft
from arena.engine.teams.problems import Problems, either

_OUTSIDE_BATTLE: Final = {"behemothblade": "ironhead", "behemothbash": "ironhead"}


def settle_form(draft: Draft, rules: Format, problems: Problems) -> None:
    """Makes the draft's species the form that is brought to the battle, and reports what that form lacks."""
    name, item = draft.species, draft.item.id if draft.item else ""
    written = SPECIES[name.id]
    if not rules.other_forms or written.absent:
        return
    by_item = form_brought(item) if item else ""
    if by_item and SPECIES[by_item].number != written.number:
        by_item = ""
    if not rules.any_set:
        if written.required_items and item not in written.required_items:
            needed = either([ITEMS[id].name for id in written.required_items])
            problems.add(name.line, f"{name} must hold {needed}.")
        elif by_item and not SPECIES[by_item].battle_only:
            name.id = by_item
        if written.required_move and all(move.id != written.required_move for move in draft.moves):
            problems.add(name.line, f"{name} must know {MOVES[written.required_move].name}.")
    if by_item in rules.banned_species and SPECIES[by_item].battle_only:
        problems.add(name.line, f"{SPECIES[by_item].name} is banned in {rules.id}.")
    if written.battle_only:
        name.id = written.battle_only
        own = SPECIES[name.id].abilities
        if draft.ability and draft.ability.id in written.abilities and draft.ability.id not in own:
            draft.ability.id = own[0]
        for move in draft.moves if by_item else ():
            move.id = _OUTSIDE_BATTLE.get(move.id, move.id)
