"""Choices as numbers: four move slots, six switches, one action for all else, and the slots again with Tera."""

from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import Final, SupportsIndex

from msgspec import Struct

from arena.replay.choices import TERA
from arena_protocol import View

MOVE_SLOTS: Final = 4
TEAM_SLOTS: Final = 6
FIRST_SWITCH: Final = MOVE_SLOTS
OTHER: Final = FIRST_SWITCH + TEAM_SLOTS  # a move that is in no slot, such as Struggle, or else waiting
ACTIONS: Final = OTHER + 1
FIRST_TERA: Final = ACTIONS
FULL_ACTIONS: Final = FIRST_TERA + MOVE_SLOTS
WAIT: Final = ""

_SWITCHES: Final = {f"switch {slot + 1}": FIRST_SWITCH + slot for slot in range(TEAM_SLOTS)}


class IllegalActionError(ValueError):
    """An action that is outside the space, or masked where that is an error. The battle is as it was."""


class Offer(Struct, frozen=True, gc=False):
    """The legal actions: their choices, and a byte for each action of the space."""

    choices: dict[int, str]
    mask: bytes


def is_full(format_id: str) -> bool:
    """All formats share one space of actions and observations, of which `kanto` has only the first part."""
    return format_id != "kanto"


def action_count(format_id: str) -> int:
    return FULL_ACTIONS if is_full(format_id) else ACTIONS


def choices_by_action(view: View, legal: Iterable[str]) -> dict[int, str]:
    """The choice that each legal action stands for. With no legal choice, `OTHER` stands for waiting, as ""."""
    return offer(action_count(view.format), tuple([move.id for move in view.me.active.moves]), *legal).choices.copy()


@lru_cache(1 << 13)
def offer(count: int, moves: tuple[str, ...], *legal: str) -> Offer:
    """`moves` are the ids in the slots. Results are shared, so copy what you hand out."""
    actions, choices, mask = _actions(moves), {}, bytearray(count)
    for choice in legal or (WAIT,):
        action = actions.get(choice, OTHER)
        choices[action], mask[action] = choice, 1
    return Offer(choices, bytes(mask))


@lru_cache(1 << 10)
def _actions(moves: tuple[str, ...]) -> dict[str, int]:
    actions = _SWITCHES.copy()
    for slot, id in enumerate(moves):
        actions["move " + id], actions[f"move {id}{TERA}"] = slot, FIRST_TERA + slot
    return actions


def read_action(action: SupportsIndex, count: int) -> int:
    """A Python, NumPy or tensor integer as an `int`. Raises `IllegalActionError` if it is outside the space."""
    try:
        if 0 <= (number := index(action)) < count:
            return number
    except TypeError:
        pass
    raise IllegalActionError(f"An action is one whole number from 0 to {count - 1}, not {action!r:.40}.")
