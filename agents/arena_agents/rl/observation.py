"""A seat's view as arrays. Nothing here is given the engine's state, so nothing hidden can get in."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from struct import pack
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from arena.engine.records import to_id
from arena.engine.teams.allowed import plain_form
from arena_agents.rl import features, layout
from arena_agents.rl.actions import FIRST_SWITCH, MOVE_SLOTS, TEAM_SLOTS, Offer, action_count, is_full, offer
from arena_agents.rl.features import Block, Build, aims, conditions, matchup
from arena_protocol import PokemonView, SideView, View

Observation = dict[str, NDArray[Any]]

_HALF_WAY_TURN: Final = 25
_FIELD: Final = Block(layout.FIELD_CONDITIONS)
_SIDE: Final = Block(layout.SIDE_CONDITIONS)
_VOLATILES: Final = Block(layout.VOLATILES)
_MORE_FIELD: Final = Block(layout.MORE_FIELD_CONDITIONS)
_MORE_SIDE: Final = Block(layout.MORE_SIDE_CONDITIONS)
_MORE_VOLATILES: Final = Block(layout.MORE_VOLATILES)
_FLAGS: Final = (pack("f", 0), pack("f", 1))
_NO_GUISE: Final = Block(layout.FULL_FEATURES["more_team"]).blank
_NO_TERA_AIMS: Final = Block(layout.FEATURES["aims"]).blank * 2 * MOVE_SLOTS
_NO_POKEMON: Final = Block(layout.FEATURES["team"]).blank
_NO_MATCHUP: Final = Block(layout.FEATURES["matchups"]).blank
_NUMBERS: Final = {kind: {id: number for number, id in enumerate(ids)} for kind, ids in layout.IDS.items()}
_IDS_SHAPE: Final = (2, TEAM_SLOTS, len(layout.ID_COLUMNS))
_FLOAT32: Final = np.dtype(np.float32)
_INT8: Final = np.dtype(np.int8)


def observe(view: View, legal: Iterable[str], ids: bool = False) -> Observation:
    """What the environments give a seat that has this view and these choices."""
    return Observer(view.format, ids).observe(view, legal)[0]


def observation_space(format_id: str, ids: bool) -> spaces.Dict:
    parts: dict[str, spaces.Space[Any]] = {
        "observation": spaces.Box(-1, 1, (layout.FULL_SIZE if is_full(format_id) else layout.SIZE,), np.float32),
        "action_mask": spaces.Box(0, 1, (action_count(format_id),), np.int8),
    }
    if ids:
        highest = np.broadcast_to([len(layout.IDS[kind]) - 1 for kind in layout.ID_COLUMNS], _IDS_SHAPE)
        parts["ids"] = spaces.Box(0, highest, _IDS_SHAPE, np.int32)
    return spaces.Dict(parts)


class Observer:
    """Observes faster than `observe` by keeping the Pokémon that it last saw. The result is the same."""

    def __init__(self, format_id: str, ids: bool) -> None:
        self._format_id = format_id
        self._ids = ids
        self._is_full = is_full(format_id)
        self._actions = action_count(format_id)
        self._mine, self._foes = _Bench(self._is_full, ids), _Bench(self._is_full, ids)

    def observe(self, view: View, legal: Iterable[str]) -> tuple[Observation, Offer]:
        me, foe, turn = view.me, view.foe, view.turn
        mine, foes = self._mine, self._foes
        mine.update(me.team)
        foes.update(foe.team)
        my_build, foe_build = mine.builds[me.active_index], foes.builds[foe.active_index]
        foe_body = foe_build.body
        pieces = [
            pack("f", turn / (turn + _HALF_WAY_TURN)), conditions(_FIELD, view.field, turn),
            _roll_call(me.team_size, len(me.team), me.active_index), conditions(_SIDE, me.conditions, turn),
            _roll_call(foe.team_size, len(foe.team), foe.active_index), conditions(_SIDE, foe.conditions, turn),
            *mine.active(me, turn), *foes.active(foe, turn),
            my_build.moves, foe_build.moves,
            aims(my_build, foe_body), aims(foe_build, my_build.body),
            *mine.rows, *foes.rows,
            *map(matchup, mine.builds, repeat(foe_body)), _NO_MATCHUP * (TEAM_SLOTS - len(me.team)),
        ]  # fmt: skip
        actions = offer(self._actions, my_build.move_ids, *legal)
        if self._is_full:
            pieces += self._more(view, actions, my_build, foe_build)
        observation: Observation = {
            "observation": np.frombuffer(bytearray().join(pieces), _FLOAT32),
            "action_mask": np.frombuffer(bytearray(actions.mask), _INT8),
        }
        if self._ids:
            observation["ids"] = np.ndarray(_IDS_SHAPE, np.int32, bytearray().join(mine.ids + foes.ids))
        return observation, actions

    def __reduce__(self) -> tuple[object, ...]:
        return Observer, (self._format_id, self._ids)

    def _more(self, view: View, actions: Offer, my_build: Build, foe_build: Build) -> tuple[bytes, ...]:
        me, foe, turn, mine, foes = view.me, view.foe, view.turn, self._mine.guises, self._foes.guises
        active, foe_active = me.team[me.active_index], foe.team[foe.active_index]
        slot = next(iter(actions.choices)) - FIRST_SWITCH
        is_reviving = 0 <= slot < TEAM_SLOTS and not me.team[slot].hp
        tera_aims = _NO_TERA_AIMS
        if me.can_tera and active.tera_type:
            changed = features.tera_build(active, my_build)
            tera_aims = aims(changed, foe_build.body) + aims(foe_build, changed.body)
        return (
            _FLAGS[view.preview], _FLAGS[is_reviving], conditions(_MORE_FIELD, view.field, turn),
            _FLAGS[me.can_tera], conditions(_MORE_SIDE, me.conditions, turn),
            _FLAGS[foe.can_tera], conditions(_MORE_SIDE, foe.conditions, turn),
            mine[me.active_index], conditions(_MORE_VOLATILES, active.volatiles, turn),
            foes[foe.active_index], conditions(_MORE_VOLATILES, foe_active.volatiles, turn),
            *mine, *foes, tera_aims,
        )  # fmt: skip


class _Bench:
    """One team's pieces. A step changes one or two Pokémon, and comparing is cheaper than encoding."""

    def __init__(self, guises: bool, ids: bool) -> None:
        self._wants_guises = guises
        self._wants_ids = ids
        self._clear()

    def _clear(self) -> None:
        self._team: tuple[PokemonView, ...] = ()
        self.builds: list[Build] = []
        self.rows = [_NO_POKEMON] * TEAM_SLOTS
        self.guises = [_NO_GUISE] * TEAM_SLOTS
        self.ids = [bytes(4 * len(layout.ID_COLUMNS))] * TEAM_SLOTS

    def update(self, team: tuple[PokemonView, ...]) -> None:
        if len(team) < len(self._team):
            self._clear()
        before, known = self._team, len(self._team)
        for slot, mon in enumerate(team):
            if slot >= known or mon != before[slot]:
                build = features.build_of(mon)
                self.builds[slot : slot + 1] = (build,)
                self.rows[slot] = features.pokemon(mon, build)
                if self._wants_guises:
                    self.guises[slot] = features.guise(
                        mon.tera_type, mon.terastallized, bool(mon.form), bool(mon.disguise)
                    )
                if self._wants_ids:
                    self.ids[slot] = _ids(mon)
        self._team = team

    def active(self, side: SideView, turn: int) -> tuple[bytes, ...]:
        mon = side.team[side.active_index]
        volatiles = conditions(_VOLATILES, mon.volatiles, turn)
        return self.rows[side.active_index], features.pp(mon), features.stages(mon.boosts), volatiles


@cache
def _roll_call(size: int, seen: int, active: int) -> bytes:
    places = [slot == active for slot in range(TEAM_SLOTS)]
    return pack(f"{2 + TEAM_SLOTS}f", size / TEAM_SLOTS, (size - seen) / TEAM_SLOTS, *places)


@cache
def _species_number(name: str) -> int:
    return _NUMBERS["species"][plain_form(to_id(name))]


def _ids(mon: PokemonView) -> bytes:
    moves = [_NUMBERS["move"][move.id] for move in mon.moves]
    numbers = [
        _species_number(mon.form or mon.species),
        _NUMBERS["ability"][mon.ability],
        _NUMBERS["item"][mon.item],
        *moves,
    ]
    return pack(f"{len(numbers)}i", *numbers).ljust(4 * len(layout.ID_COLUMNS), b"\0")
