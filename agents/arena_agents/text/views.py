"""A view and its events as text for a language model.

Every word comes from the game's own data. Names and nicknames, which players write, are left out.
"""

from collections.abc import Iterable
from typing import Final

from arena.engine.records import MOVES
from arena.replay.narration import describe
from arena.replay.vocabulary import (
    STATUSES,
    ability_name,
    condition_name,
    guises,
    item_name,
    move_name,
    stages_text,
    tera_text,
)
from arena_protocol import SEATS, ConditionView, Event, MoveView, PokemonView, SideView, View
from arena_protocol.frames import Names
from arena_protocol.views import Seat

_UNKNOWN: Final = "unknown"
_MOVE_SLOTS: Final = 4
_GENDERS: Final = {"M": "male", "F": "female"}
_SECOND_PERSON: Final = {"You's": "your", "You brings": "you bring", "You wins": "you win", "Opponent": "the opponent"}


def describe_view(view: View) -> str:
    """The field and both teams, with what is hidden marked "unknown".

    Own Pokémon are labelled `[switch N]` and own moves `[move ID]`, whether or not those choices are legal now.
    """
    lines = [f"Turn {view.turn}, format {view.format}. Field: {_conditions(view.field) or 'clear'}."]
    if view.preview:
        lines = [f"Team preview, format {view.format}. Each side picks its lead with a switch."]
    if view.winner:
        winner = view.winner if view.seat is None else "you" if view.winner == view.seat else "the opponent"
        lines.append(f"The battle is over: {'a draw' if view.winner == 'draw' else f'{winner} won'}.")
    titles = ("YOUR SIDE", "OPPONENT'S SIDE") if view.seat else SEATS
    for title, side in zip(titles, (view.me, view.foe), strict=True):
        lines += ["", *_side(title, side, view)]
    return "\n".join(lines)


def has_tera(view: View) -> bool:
    """Whether the format has Terastallization. An onlooker cannot tell once both who used it have fainted."""
    return any(side.can_tera or any(mon.tera_type for mon in side.team) for side in (view.p1, view.p2))


def describe_events(events: Iterable[Event], seat: Seat | None) -> list[str]:
    """A sentence for each event, which speaks of "you" and "the opponent", or to an onlooker of "p1" and "p2"."""
    if seat is None:
        return [describe(event, Names(*SEATS)) for event in events]
    names = Names("You", "Opponent") if seat == "p1" else Names("Opponent", "You")
    return [_to_seat(describe(event, names), about_own=getattr(event, "side", seat) == seat) for event in events]


def _to_seat(sentence: str, about_own: bool) -> str:
    # The narration's "foe" is that of the Pokémon whom the sentence is about, which may be the reader's own.
    sentence = sentence.replace("the foe's", "the opponent's" if about_own else "your")
    for third_person, words in _SECOND_PERSON.items():
        sentence = sentence.replace(third_person, words)
    return sentence[0].upper() + sentence[1:]


def _side(title: str, side: SideView, view: View) -> list[str]:
    left = side.team_size - sum(mon.fainted for mon in side.team)
    conditions = _conditions(side.conditions) or "none"
    lines = [f"{title}: {left} of {side.team_size} Pokémon left. Side conditions: {conditions}."]
    if has_tera(view):
        lines[0] += f" Terastallization: {'available' if side.can_tera else 'used'}."
    levels_differ = len({mon.level for mon in view.p1.team + view.p2.team}) > 1
    if not view.preview:
        lines += _pokemon(side.active, active=True, with_level=True)
    for index, mon in enumerate(side.team):
        if view.preview or index != side.active_index:
            lines += _pokemon(mon, active=False, with_level=levels_differ or view.preview)
    if unseen := side.team_size - len(side.team):
        lines.append(f"Bench: {unseen} more, {_UNKNOWN}")
    return lines


def _pokemon(mon: PokemonView, active: bool, with_level: bool) -> list[str]:
    place = "Active" if active else "Bench" if mon.slot is None or mon.fainted else f"Bench [switch {mon.slot}]"
    if mon.fainted:
        return [f"{place}: {mon.species}, fainted"]
    facts = [
        mon.species + (f" (turned into {mon.transformed})" if mon.transformed else ""),
        *guises(mon),
        "/".join(mon.types) or "typeless",
        tera_text(mon),
        f"level {mon.level}" if with_level else "",
        _GENDERS.get(mon.gender, "") if active else "",
        f"HP {mon.hp}/{mon.max_hp}" if mon.stats else f"HP {mon.hp}%",
        STATUSES.get(mon.status, ""),
        f"ability {_UNKNOWN if mon.ability is None else ability_name(mon.ability) or 'none'}",
        f"item {_UNKNOWN if mon.item is None else item_name(mon.item) or 'none'}",
    ]
    lines = [f"{place}: {', '.join(filter(None, facts))}"]
    if stats := mon.stats:
        lines.append(
            f"  stats{' before stages' if mon.boosts else ''}: Atk {stats.attack}, Def {stats.defense},"
            f" SpA {stats.special_attack}, SpD {stats.special_defense}, Spe {stats.speed}"
        )
    if mon.boosts:
        lines.append(f"  stages: {stages_text(mon.boosts)}")
    if mon.volatiles:
        lines.append(f"  conditions: {_conditions(mon.volatiles)}")
    return lines + _moves(mon, active)


def _moves(mon: PokemonView, active: bool) -> list[str]:
    if mon.slot is None:
        seen = ", ".join(f"{move_name(move.id)} ({_numbers(move)})" for move in mon.moves)
        rest = f"; any others {_UNKNOWN}" if len(mon.moves) < _MOVE_SLOTS else ""
        return [f"  moves: {seen + rest if seen else _UNKNOWN}"]
    if active:
        return [f"  [move {move.id}] {_numbers(move)}, PP {move.pp}/{move.max_pp}" for move in mon.moves]
    return ["  moves: " + ", ".join(f"{move_name(move.id)} ({move.type}, PP {move.pp})" for move in mon.moves)]


def _numbers(move: MoveView) -> str:
    priority = MOVES[move.id].priority if move.id in MOVES else 0
    numbers = [
        f"{move.type} {move.category.lower()}",
        "" if move.category == "Status" else f"power {move.power or 'varies'}",
        f"accuracy {move.accuracy}%" if move.accuracy else "",
        f"priority {priority:+}" if priority else "",
    ]
    return ", ".join(filter(None, numbers))


def _conditions(conditions: Iterable[ConditionView]) -> str:
    return ", ".join(map(_condition, conditions))


def _condition(condition: ConditionView) -> str:
    details = [move_name(condition.move), f"count {condition.count}" if condition.count else ""]
    return f"{condition_name(condition.id)} ({', '.join(filter(None, [*details, f'since turn {condition.since}']))})"
