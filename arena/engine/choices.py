"""What each side may choose."""

from typing import Final

from mypy_extensions import i64

from arena.engine import hooks, marks, shown, traits
from arena.engine.catalog import MOVES, STRUGGLE
from arena.engine.move import SWITCHES, Choice, Move, choice_of, tera_choice_of
from arena.engine.moving import foe_ban, forced_move
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.tera import may_tera
from arena.engine.types import GHOST

# Bits of `Pokemon.options`, after one for each move slot.
ALL_SLOTS: Final = 15
MAY_SWITCH: Final = 16
_STRUGGLE: Final = 32
_FORCED: Final = 64
MAY_TERA: Final = 128
_SPECIAL_SWITCH: Final = 256  # to a lead, or to revive

_STRUGGLING: Final = choice_of(STRUGGLE)
_BY_TEXT: Final = {
    choice.text: choice
    for choice in SWITCHES + [make(move) for move in MOVES.values() if move.id for make in (choice_of, tera_choice_of)]
}


class IllegalChoiceError(ValueError):
    pass


def parse_choice(text: str) -> Choice:
    """The choice whose text is exactly this, such as "move surf" or "switch 2". Raises `IllegalChoiceError`."""
    if text not in _BY_TEXT:
        raise IllegalChoiceError(f'{text[:40]!r} is not a choice. A choice is like "move surf" or "switch 2".')
    return _BY_TEXT[text]


def legal(state: State, side: i64) -> list[Choice]:
    """The choices of side 0 or 1: moves, the same with Terastallization, then switches. Empty if it does not act."""
    if side != 0 and side != 1:
        raise ValueError("A side is 0 or 1.")
    mon = state.active(side)
    options, moves = mon.options, mon.body.choices
    if options == MAY_SWITCH | ALL_SLOTS:
        return moves + state.side_of(mon).switches
    if options == MAY_SWITCH | ALL_SLOTS | MAY_TERA:
        return mon.body.with_tera + state.side_of(mon).switches
    if not options:
        return []
    if options == MAY_SWITCH:
        return state.side_of(mon).switches.copy()
    if options == _SPECIAL_SWITCH:
        return [SWITCHES[it.slot] for it in state.team_of(mon) if mon.marked(marks.PREVIEWING) or not it.hp]
    choices: list[Choice] = []
    slot: i64 = 0
    for choice in mon.body.with_tera if options & MAY_TERA else moves:
        if options & (1 << slot):
            choices.append(choice)
        slot = i64(0) if slot + 1 == len(moves) else slot + 1
    if options & _STRUGGLE:
        choices.append(_STRUGGLING)
    if options & _FORCED and (move := forced_move(state, mon)) is not None:
        choices.append(choice_of(move))
    return choices + state.side_of(mon).switches if options & MAY_SWITCH else choices


def check_choice(state: State, mon: Pokemon, choice: Choice | None) -> None:
    if not _is_legal(state, mon, choice):
        options = ", ".join([option.text for option in legal(state, mon.side)])
        may = f"It may choose: {options}." if options else "It does not act in this step."
        raise IllegalChoiceError(f"{mon.seat} cannot choose {'nothing' if choice is None else choice.text}. {may}")


def _is_legal(state: State, mon: Pokemon, choice: Choice | None) -> bool:
    if choice is None:
        return not mon.options
    slot: i64 = 0
    if choice.move is None:
        if mon.options & MAY_SWITCH:
            for option in state.side_of(mon).switches:
                if option is choice:
                    return True
        return mon.options == _SPECIAL_SWITCH and choice in legal(state, mon.side)
    if choice.tera:
        return mon.options & MAY_TERA != 0 and _is_legal(state, mon, choice.plain)
    for option in mon.body.choices:
        if option is choice and mon.options & (1 << slot):
            return True
        slot += 1
    return mon.options & (_STRUGGLE | _FORCED) != 0 and legal(state, mon.side)[0] is choice


def offer(state: State) -> None:
    """Works out both sides' options for the step to come."""
    p1, p2 = state.p1, state.p2
    if state.winner is not None:
        p1.options = p2.options = 0
    elif (p1.marks | p2.marks) & marks.LEAVING:
        p1.options = _replacement_options(p1)
        p2.options = _replacement_options(p2)
    else:
        p1.options = _turn_options(state, p1, p2)
        p2.options = _turn_options(state, p2, p1)


def _replacement_options(mon: Pokemon) -> i64:
    if mon.marked(marks.PREVIEWING | marks.REVIVING):
        return _SPECIAL_SWITCH
    return MAY_SWITCH if mon.marked(marks.LEAVING) else 0


def _turn_options(state: State, mon: Pokemon, foe: Pokemon) -> i64:
    if forced_move(state, mon) is not None:
        return _FORCED
    options = mon.slots_with_pp()
    if mon.body.picky or mon.hooks & hooks.ALLOWS_MOVE or foe.hooks & hooks.ALLOWS_FOE_MOVE:
        slot: i64 = 0
        for move in mon.body.moves:
            if options & (1 << slot) and not _is_allowed(state, mon, foe, move):
                options ^= 1 << slot
            slot += 1
    if not options:
        options = _STRUGGLE
    elif state.can_tera(mon) and may_tera(mon):
        options |= MAY_TERA
    return options | MAY_SWITCH if state.can_switch(mon) and not _is_trapped(state, mon, foe) else options


def _is_allowed(state: State, mon: Pokemon, foe: Pokemon, move: Move) -> bool:
    if not move.selectable(mon):
        return False
    for effect in state.effects(mon, hooks.ALLOWS_MOVE):
        if not effect.allows_move(state, mon, move):
            return False
    if foe_ban(state, foe, move) is not None:
        foe.shown |= foe.move_bit(move) << shown.FOE_ONLY
        return False
    return True


def _is_trapped(state: State, mon: Pokemon, foe: Pokemon) -> bool:
    if not (mon.hooks & hooks.TRAPS or foe.hooks & hooks.TRAPS_FOE):
        return False
    if mon.has_type(GHOST) or mon.has(traits.ESCAPES_TRAPS):
        return False
    for effect in state.effects(mon, hooks.TRAPS):
        if effect.traps(mon):
            return True
    for effect in state.effects(foe, hooks.TRAPS_FOE):
        if effect.traps_foe(state, mon):
            foe.shown |= foe.ability_bits() << shown.FOE_ONLY
            return True
    return False
