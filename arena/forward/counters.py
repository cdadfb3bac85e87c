"""Draws the hidden lengths and counts of conditions, by running the rules that began them."""

from random import Random
from typing import Final

from mypy_extensions import i64

from arena.analysis.reconstruct import begin_afresh
from arena.analysis.trials import PLAIN_ATTACK
from arena.engine import hooks, marks, traits
from arena.engine.applied import Applied, Conditions
from arena.engine.condition import CONDITIONS
from arena.engine.effects.conditions.mind import CONFUSION
from arena.engine.effects.items.offence import ChoiceItem
from arena.engine.effects.moves.delayed import FORESEEN
from arena.engine.effects.moves.trapping import BOUND
from arena.engine.item import NO_ITEM
from arena.engine.move import NO_CHOICE
from arena.engine.moving import prepare_hit
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.forward.memory import WHOLE_FIELD, Origin
from arena.forward.notes import Notes

_RAMPAGE: Final = CONDITIONS["lockedmove"]
_DRAWS: Final = 8

Origins = dict[tuple[int, str], Origin]


def draw_sleep(mon: Pokemon, notes: Notes, rng: Random) -> i64:
    """A length that the tries it has slept through leave open."""
    slept = notes.status_turns * (2 if mon.ability.traits & traits.WAKES_EARLY else 1)
    if notes.marks & marks.SLEEPS_BY_CHOICE:
        return max(3 - slept, 1)
    least: i64 = max(2 - slept, 1)
    return least + int(rng.random() * float(max(5 - slept - least, 1)))


def draw_counters(state: State, mon: Pokemon, notes: Notes, origins: Origins, is_foe: bool, rng: Random) -> None:
    """For this Pokémon and its side; with side 0, for the field too."""
    if is_foe and mon.hp:
        _add_secrets(state, mon, notes)
    if mon.volatiles.entries:
        mon.volatiles = _redraw(state, mon, mon.volatiles, mon.side, notes, origins, rng)
    side = state.side_of(mon)
    if side.conditions.entries:
        state.set_side(mon, side.with_conditions(_redraw(state, mon, side.conditions, mon.side, notes, origins, rng)))
    if not mon.side and state.field.entries:
        state.field = _redraw(state, mon, state.field, WHOLE_FIELD, notes, origins, rng)


def _add_secrets(state: State, mon: Pokemon, notes: Notes) -> None:
    """The conditions that only its own side is shown."""
    item = mon.working_item()
    if notes.moves_used and isinstance(item, ChoiceItem):
        item.on_use(prepare_hit(state, mon, notes.moves_used[-1], 0))
    if mon.item is NO_ITEM and notes.marks & marks.HAS_ACTED and notes.used_item is not NO_ITEM:
        for effect in state.effects(mon, hooks.AFTER_ITEM_LOST):
            effect.after_item_lost(state, mon)
    if notes.last_move.self_volatile is _RAMPAGE and 0 < notes.streak < 3:
        since = state.turn - notes.streak + (0 if notes.marks & marks.THIS_TURN == 0 and state.upkeep_done else 1)
        mon.volatiles = mon.volatiles.plus(Applied(_RAMPAGE, since, 0, 0, notes.last_move))


def _redraw(
    state: State, mon: Pokemon, conditions: Conditions, place: int, notes: Notes, origins: Origins, rng: Random
) -> Conditions:
    entries: list[Applied] = []
    for entry in conditions.entries:
        condition, origin = entry.condition, origins.get((place, entry.condition.id))
        if condition is FORESEEN:
            entry = entry.with_count(_source(state, mon, origin).slot)
        elif condition is BOUND and origin is not None and not _is_standing(state, origin):
            entry = entry.with_count(0)
        elif not condition.shows_count and (condition.surrounds or not condition.turns):
            entry = _draw(state, mon, entry, notes, origin, rng)
        entries.append(entry)
    return Conditions(entries)


def _is_standing(state: State, origin: Origin) -> bool:
    return state.active(origin.side).build.name == origin.name and state.active(origin.side).hp > 0


def _draw(state: State, mon: Pokemon, seen: Applied, notes: Notes, origin: Origin | None, rng: Random) -> Applied:
    """Of the entries that its rules could have made, one that would still be there."""
    condition = seen.condition
    is_replacing = state.upkeep_done and not (state.p1.hp and state.p2.hp)
    next_end = state.turn + 1 if is_replacing else state.turn
    queued = PLAIN_ATTACK if origin is not None and origin.is_early else NO_CHOICE
    entry, source = seen, _source(state, mon, origin)
    for _ in range(_DRAWS):
        begun = begin_afresh(state, mon, seen, source, rng.random(), queued)
        entry = seen.with_end(begun.until).with_count(begun.count)
        if condition is CONFUSION:
            if entry.count > notes.confused_tries:
                return entry.with_count(entry.count - notes.confused_tries)
            entry = entry.with_count(1)
        elif condition.traits & traits.BEHIND_DECOY and notes.is_decoy_dented:
            return entry.with_count(1 + int(rng.random() * float(entry.count - 1)))
        elif not entry.until or entry.until >= next_end or (condition is _RAMPAGE and entry.count >= next_end):
            break
    return entry.with_end(next_end) if 0 < entry.until < next_end else entry


def _source(state: State, mon: Pokemon, origin: Origin | None) -> Pokemon:
    """With the item that it came with, which it may since have lost."""
    if origin is not None:
        for member in state.team_of(state.active(origin.side)):
            if member.build.name == origin.name:
                source = member.copy()
                source.item = member.build.item
                source.traits = source.item.traits
                return source
    return state.foe(mon)
