"""Whole positions as rows of numbers, for a network to read."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.engine import State, marks
from arena.engine.condition import CONDITIONS, Condition
from arena.engine.effects.conditions.statuses import BADLY_POISONED, BURN, FREEZE, PARALYSIS, POISONED, SLEEP
from arena.engine.item import NO_ITEM
from arena.engine.pokemon import Pokemon
from arena.engine.side import Side
from arena.engine.stats import STAT_COUNT, STAT_NAMES
from arena_agents.bots.searching.board import Board
from arena_agents.bots.searching.evaluation import FEATURES, position_features

Floats = NDArray[np.float32]

_STATUSES: Final[dict[Condition, int]] = {
    it: code for code, it in enumerate((BURN, FREEZE, PARALYSIS, POISONED, BADLY_POISONED, SLEEP), 1)
}
_CONDITIONS: Final = {id: column for column, id in enumerate(sorted(CONDITIONS))}
_MARKS: Final = {"leaving": marks.LEAVING, "has_acted": marks.HAS_ACTED}
_HP_STEPS: Final = np.array([0.001, 0.125, 0.25, 0.5, 0.75, 1], np.float32)
_ABSENT: Final = (0, 1, 0, 0, 0, 0)
_OF_POKEMON: Final = [
    *(f"hp_up_to_{step:.3f}" for step in _HP_STEPS),
    *(status.id for status in _STATUSES),
    *("whole", "status_count", "item", "active", "active_hp"),
    *(f"pp_{move}" for move in range(4)),
]

SIDE_COLUMNS: Final = [
    *(f"{slot}:{name}" for slot in range(6) for name in _OF_POKEMON),
    *(f"stage:{stat}" for stat in STAT_NAMES),
    *(f"option:{option}" for option in range(5)),
    *_MARKS,
    "will_move",
    *(f"in_force:{id}" for id in _CONDITIONS),
]
LEAD_COLUMNS: Final = FEATURES.names


class Rows(NamedTuple):
    """`sides` is by position, seat and `SIDE_COLUMNS`. `leads` has p1's `LEAD_COLUMNS` less p2's."""

    sides: Floats
    leads: Floats


def describe(board: Board, states: Sequence[State]) -> Rows:
    """Positions of the board's battle, none of them at its end."""
    benches: dict[Side, list[int]] = {}
    teams: list[int] = []
    actives: list[int] = []
    leads: list[float] = []
    in_force = np.zeros((len(states), 2, len(_CONDITIONS)), np.float32)
    for row, state in enumerate(states):
        leads += position_features(board, state)
        for seat, mon, side in ((0, state.p1, state.side1), (1, state.p2, state.side2)):
            if (team := benches.get(side)) is None:
                team = benches[side] = [it for mate in side.bench for it in _facts(mate)]
                team += _ABSENT * (5 - len(side.bench))
            teams += team[: 6 * mon.slot]
            teams += _facts(mon)
            teams += team[6 * mon.slot :]
            actives += (mon.slot, mon.stages, mon.options, mon.marks, mon.will_move())
            for entry in mon.volatiles.entries + side.conditions.entries + state.field.entries:
                length = entry.until - state.turn if entry.until else min(entry.count, 4)
                in_force[row, seat, _CONDITIONS[entry.condition.id]] = 0.5 + length / 4
    active = np.array(actives, np.int64).reshape(-1, 2, 5)
    pokemon = _pokemon_columns(np.array(teams, np.int32).reshape(-1, 2, 6, 6), active[..., :1] == np.arange(6))
    sides = np.concatenate([pokemon, *_active_columns(active), in_force], axis=-1, dtype=np.float32)
    return Rows(sides, np.array(leads, np.float32).reshape(-1, len(LEAD_COLUMNS)))


def _facts(mon: Pokemon) -> tuple[int, ...]:
    return (
        mon.hp,
        mon.max_hp,
        _STATUSES.get(mon.status, 0),
        mon.status_count,
        mon.item is not NO_ITEM,
        mon.pp & 0xFFFFFFF,
    )


def _pokemon_columns(facts: NDArray[np.int32], is_active: NDArray[np.bool_]) -> Floats:
    hp, most, status, count, item, pp = (facts[..., it, None] for it in range(6))
    share, active = (hp / most).astype(np.float32), is_active[..., None]
    columns = [
        np.minimum(share / _HP_STEPS, 1),
        status == np.arange(1, len(_STATUSES) + 1),
        *(hp == most, count / 3, item, active, active * share),
        np.minimum(pp >> np.arange(0, 28, 7, dtype=np.int32) & 127, 8) / np.float32(8),
    ]
    living: Floats = np.concatenate(columns, axis=-1, dtype=np.float32) * (hp > 0)
    return living.reshape(-1, 2, 6 * len(_OF_POKEMON))


def _active_columns(active: NDArray[np.int64]) -> list[NDArray[np.generic]]:
    _, stages, options, marked, will_move = (active[..., it, None] for it in range(5))
    return [
        (stages >> 8 * np.arange(STAT_COUNT)).astype(np.int8) / 2,
        options >> np.arange(5) & 1,
        marked & np.array(list(_MARKS.values())) != 0,
        will_move,
    ]
