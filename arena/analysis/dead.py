"""The one definition of a dead choice: a move that does nothing in the position as it stands.

`certainty.py` adds whether anything that the foe might do or hide could give it a point.
"""

from typing import Final

from mypy_extensions import i64

from arena.analysis.trials import LUCKY, aim, is_committed, must_come_round, try_move
from arena.engine import marks, shown, traits
from arena.engine.applied import Conditions
from arena.engine.cause import FAILED, SLEEP_CLAUSE
from arena.engine.condition import NO_CONDITION
from arena.engine.item import NO_ITEM, Item
from arena.engine.move import FOE, STATUS, Move
from arena.engine.pokemon import Pokemon
from arena.engine.reach import get_through
from arena.engine.records import ItemRecord
from arena.engine.state import State
from arena.engine.strike import meets_decoy
from arena_protocol.events import MoveUsed, Unaffected

IMMUNE: Final = "immune"
STATUSED: Final = "statused"
CLAUSE: Final = "sleep_clause"
SUBSTITUTE: Final = "substitute"
STAGE_LIMIT: Final = "stage_limit"
FULL_HP: Final = "full_hp"
ALREADY_UP: Final = "already_up"
ALREADY_APPLIED: Final = "already_applied"
NO_EFFECT: Final = "no_effect"

REASONS: Final = {
    IMMUNE: "The target is immune to it.",
    STATUSED: "The target already has a status.",
    CLAUSE: "Sleep Clause keeps a second Pokémon of that team awake.",
    SUBSTITUTE: "The target's Substitute blocks it.",
    STAGE_LIMIT: "Every stat that it changes is at its limit.",
    FULL_HP: "The user is at full HP.",
    ALREADY_UP: "That hazard, screen, weather or terrain is already up in full.",
    ALREADY_APPLIED: "The target already has that condition.",
    NO_EFFECT: "It has nothing to act on.",
}

_SOME_ITEM: Final = Item("unknown", ItemRecord(""))


def dead_kind(state: State, side: i64, move: Move) -> str:
    """A key of `REASONS`, or "" for a live move.

    A move that fails only for what a view leaves out, as Counter or Encore may, counts as live.
    """
    if is_committed(state, side):
        return ""
    state = _with_an_item(state, 1 - side)
    after = try_move(state, side, move, LUCKY)
    return _classify(state, after, side, move) if _did_nothing(state, after, side, move) else ""


def does_nothing(state: State, side: i64, move: Move) -> bool:
    """Even with all luck on its side."""
    state = _with_an_item(state, 1 - side)
    return _did_nothing(state, try_move(state, side, move, LUCKY), side, move)


def _with_an_item(state: State, side: i64) -> State:
    """A Pokémon whose item is unknown may well have one for Poltergeist or Trick to act on."""
    mon = state.active(side)
    if mon.item is not NO_ITEM or mon.shown & shown.ITEM:
        return state
    state = state.copy()
    state.active(side).item = _SOME_ITEM
    return state


def _did_nothing(before: State, after: State, side: i64, move: Move) -> bool:
    user, was = after.active(side), before.active(side)
    if user.status is not was.status and (user.has_status() or not must_come_round(was, move)):
        return False
    if move.category == STATUS and _called_a_move(after):
        return False  # another draw might have done better
    if user.marked(marks.MOVE_FAILED):
        return True  # whatever it cost the user, or gave a foe that absorbs it
    foe, foe_was = after.foe(user), before.foe(was)
    return (
        _is_unchanged(foe_was, foe)
        and _is_unchanged(was, user)
        and foe.status is foe_was.status
        and foe.pp == foe_was.pp
        and after.field is before.field
        and after.side1 is before.side1
        and after.side2 is before.side2
    )


def _called_a_move(after: State) -> bool:
    return any(isinstance(event, MoveUsed) and event.cause.startswith("move:") for event in after.events)


def _is_unchanged(before: Pokemon, after: Pokemon) -> bool:
    return (
        after.hp == before.hp
        and after.stages == before.stages
        and (after.volatiles is before.volatiles or _public(after.volatiles) == _public(before.volatiles))
        and after.item is before.item
        and after.ability is before.ability
        and after.body is before.body
        and not after.marked(marks.LEAVING | marks.DRAGGED)
    )


def _public(volatiles: Conditions) -> list[object]:
    """Without the likes of a Choice item's lock, which any move sets."""
    return [entry for entry in volatiles.entries if not entry.condition.secret]


def _classify(before: State, after: State, side: i64, move: Move) -> str:
    trial = before.copy()
    user = trial.active(side)
    hit = aim(trial, user, move)
    target = hit.target
    if hit.aim == FOE:
        if target.has(traits.OUT_OF_REACH):
            return ""
        if get_through(hit) == FAILED:
            return IMMUNE
    if hit.category != STATUS:
        return ""
    if target.has_status() and (move.status is not NO_CONDITION or move.volatile.id == "yawn"):
        return STATUSED
    if meets_decoy(hit):
        return SUBSTITUTE
    for event in after.events:
        if isinstance(event, Unaffected):
            return CLAUSE if event.cause == SLEEP_CLAUSE.tag else IMMUNE
    if target.stages:
        target.stages = 0
        if not does_nothing(trial, side, move):
            return STAGE_LIMIT
    if "heal" in move.flags and target is user and user.hp == user.max_hp:
        return FULL_HP
    if trial.side_of(target).conditions.has(move.side_condition) or trial.field.has(move.field_condition):
        return ALREADY_UP
    if target.volatiles.has(move.volatile):
        return ALREADY_APPLIED
    is_plain_to_see = move.phazes or move.usable_asleep or move.no_effect != ""
    return NO_EFFECT if is_plain_to_see or not after.active(side).marked(marks.MOVE_FAILED) else ""
