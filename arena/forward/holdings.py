"""What events and views tell of a Pokémon's team sheet."""

from functools import cache

from arena.engine import marks, shown
from arena.engine.catalog import ITEMS, MOVES
from arena.engine.condition import CONDITIONS
from arena.engine.item import NO_ITEM
from arena.engine.records import SPECIES, to_id
from arena.forward.notes import Notes
from arena_protocol import events as told
from arena_protocol.views import PokemonView


def see_ability(notes: Notes, ability: str) -> None:
    if not notes.marks & marks.ABILITY_CHANGED:
        notes.shown |= shown.ABILITY | shown.SHEET_ABILITY
        if not notes.has_form_ability:
            notes.facts = notes.facts.with_ability(ability)


def see_item(notes: Notes, item: str) -> None:
    notes.shown |= shown.ITEM
    if not notes.was_given_item:
        notes.facts = notes.facts.with_item(item)


def read_holding(event: told.PokemonEvent, notes: Notes) -> None:
    if isinstance(event, told.ItemLost):
        see_item(notes, event.item)
        if not event.cause:
            notes.used_item = ITEMS[event.item]
            notes.marks |= marks.ATE_BERRY if notes.used_item.berry else 0
    elif isinstance(event, told.ItemShown):
        if event.cause and event.cause != "ability:frisk":
            notes.was_given_item = True
            notes.moves_used = []
            notes.used_item = NO_ITEM if notes.used_item.id == event.item else notes.used_item
        see_item(notes, event.item)
    elif isinstance(event, told.AbilityShown):
        notes.marks |= marks.ABILITY_CHANGED if event.cause else 0
        see_ability(notes, event.ability)
    elif isinstance(event, told.Transformed):
        notes.marks |= marks.ABILITY_CHANGED
        notes.has_borrowed_moves = True
        notes.moves_used = []
    elif isinstance(event, told.Terastallized):
        notes.facts = notes.facts.with_tera_type(event.tera_type)
        notes.marks |= marks.TERASTALLIZED
    elif isinstance(event, told.FormChanged) and event.lasting and notes.facts.species:
        notes.has_form_ability = SPECIES[to_id(event.form)].abilities != SPECIES[notes.facts.species].abilities


def read_member(notes: Notes, seen: PokemonView) -> None:
    facts = notes.facts
    if seen.ability is not None and not notes.marks & marks.ABILITY_CHANGED and not notes.has_form_ability:
        facts = facts.with_ability(seen.ability)
    if seen.item is not None and not notes.was_given_item:
        facts = facts.with_item(seen.item)
    for needed in SPECIES[to_id(seen.form or seen.species)].required_items[:1] if seen.form else ():
        facts = facts.with_item(needed)
    if seen.tera_type is not None:
        facts = facts.with_tera_type(seen.tera_type)
    notes.marks = notes.marks | marks.TERASTALLIZED if seen.terastallized else notes.marks & ~marks.TERASTALLIZED
    if not seen.transformed:
        moves = tuple([move.id if move.max_pp == MOVES[move.id].max_pp else "mimic" for move in seen.moves])
        for id in moves:
            facts = facts.with_move(id)
        if any(id not in facts.moves for id in moves):  # Some of those noted were another's, in disguise.
            facts = facts.with_moves(moves)
    notes.facts = facts


@cache
def extender(condition_id: str) -> str:
    condition = CONDITIONS[condition_id]
    for item in ITEMS.values():
        if condition.turns and item.duration_of(condition, condition.turns) > condition.turns:
            return item.id
    return ""
