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
from arena_agents.rl.blocks import Block, Conditions
from arena_agents.rl.features import Body, Build, aims, guise, matchup
from arena_protocol import PokemonView, SideView, View

Observation = dict[str, NDArray[Any]]

_HALF_WAY_TURN: Final = 25
_FIELD: Final = Conditions(layout.FIELD_CONDITIONS, layout.MORE_FIELD_CONDITIONS)
_SIDE: Final = Conditions(layout.SIDE_CONDITIONS, layout.MORE_SIDE_CONDITIONS)
_VOLATILES: Final = Conditions(layout.VOLATILES, layout.MORE_VOLATILES)
_FLAGS: Final = (pack("f", 0), pack("f", 1))
_NO_GUISE: Final = Block(layout.FULL_FEATURES["more_team"]).blank
_NO_TERA_AIMS: Final = Block(layout.FEATURES["aims"]).blank * 2 * MOVE_SLOTS
_NO_POKEMON: Final = Block(layout.FEATURES["team"]).blank
_MATCHUPS_BYTES: Final = len(Block(layout.FEATURES["matchups"]).blank) * TEAM_SLOTS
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
        self._mine, self._foes = _Side(self._is_full, ids), _Side(self._is_full, ids)
        self._facing: tuple[Build, Build] | None = None
        self._clash: tuple[bytes, ...] = ()
        self._lineup: tuple[list[Build], Body] | None = None
        self._matchups = b""

    def observe(self, view: View, legal: Iterable[str]) -> tuple[Observation, Offer]:
        me, foe = (view.p2, view.p1) if view.seat == "p2" else (view.p1, view.p2)
        mine, foes, turn = self._mine, self._foes, view.turn
        mine.update(me, turn)
        foes.update(foe, turn)
        my_build, foe_build = mine.builds[me.active_index], foes.builds[foe.active_index]
        if (my_build, foe_build) != self._facing:
            self._facing = my_build, foe_build
            self._clash = (
                my_build.moves,
                foe_build.moves,
                aims(my_build, foe_build.body),
                aims(foe_build, my_build.body),
            )
        if (mine.builds, foe_build.body) != self._lineup:
            self._lineup = mine.builds.copy(), foe_build.body
            self._matchups = b"".join(map(matchup, mine.builds, repeat(foe_build.body))).ljust(_MATCHUPS_BYTES, b"\0")
        field, more_field = _FIELD.pack(view.field, turn) if view.field else _FIELD.none
        pieces = [
            pack("f", turn / (turn + _HALF_WAY_TURN)), field, *mine.side, *foes.side, *mine.active, *foes.active,
            *self._clash, *mine.rows, *foes.rows, self._matchups,
        ]  # fmt: skip
        actions = offer(self._actions, my_build.move_ids, *legal)
        if self._is_full:
            slot = actions.mask.find(1) - FIRST_SWITCH
            is_reviving = 0 <= slot < TEAM_SLOTS and not me.team[slot].hp
            pieces += (
                _FLAGS[view.preview], _FLAGS[is_reviving], more_field, *mine.more_side, *foes.more_side,
                *mine.more_active, *foes.more_active, *mine.guises, *foes.guises,
                self._aims_after_tera(me.team[me.active_index], my_build, foe_build) if me.can_tera else _NO_TERA_AIMS,
            )  # fmt: skip
        observation: Observation = {
            "observation": np.frombuffer(bytearray().join(pieces), _FLOAT32),
            "action_mask": np.frombuffer(bytearray(actions.mask), _INT8),
        }
        if self._ids:
            observation["ids"] = np.ndarray(_IDS_SHAPE, np.int32, bytearray().join(mine.ids + foes.ids))
        return observation, actions

    def __reduce__(self) -> tuple[object, ...]:
        return Observer, (self._format_id, self._ids)

    def _aims_after_tera(self, mon: PokemonView, my_build: Build, foe_build: Build) -> bytes:
        if not mon.tera_type:
            return _NO_TERA_AIMS
        changed = features.tera_build(mon, my_build)
        return aims(changed, foe_build.body) + aims(foe_build, changed.body)


class _Side:
    """One side's pieces. A step changes one or two Pokémon, and comparing is cheaper than encoding."""

    def __init__(self, is_full: bool, ids: bool) -> None:
        self._is_full = is_full
        self._wants_ids = ids
        self._clear()

    def _clear(self) -> None:
        self._team: tuple[PokemonView, ...] = ()
        self.builds: list[Build] = []
        self.rows = [_NO_POKEMON] * TEAM_SLOTS
        self.guises = [_NO_GUISE] * TEAM_SLOTS
        self.ids = [bytes(4 * len(layout.ID_COLUMNS))] * TEAM_SLOTS

    def update(self, side: SideView, turn: int) -> None:
        team, index = side.team, side.active_index
        if len(team) < len(self._team):
            self._clear()
        before, known = self._team, len(self._team)
        for slot, mon in enumerate(team):
            if slot >= known or mon != before[slot]:
                build = features.build_of(mon)
                self.builds[slot : slot + 1] = (build,)
                self.rows[slot] = features.pokemon(mon, build)
                if self._is_full:
                    self.guises[slot] = guise(mon.tera_type, mon.terastallized, mon.form != "", mon.disguise != "")
                if self._wants_ids:
                    self.ids[slot] = _ids(mon)
        self._team, mon = team, team[index]
        on_side, more_on_side = _SIDE.pack(side.conditions, turn) if side.conditions else _SIDE.none
        volatiles, more_volatiles = _VOLATILES.pack(mon.volatiles, turn) if mon.volatiles else _VOLATILES.none
        pp = features.NO_PP if mon.stats is None else features.pp(mon)
        stages = features.stages(mon.boosts) if mon.boosts else features.NO_STAGES
        self.side = _roll_call(side.team_size, len(team), index), on_side
        self.active = self.rows[index], pp, stages, volatiles
        if self._is_full:
            self.more_side = _FLAGS[side.can_tera], more_on_side
            self.more_active = self.guises[index], more_volatiles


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
