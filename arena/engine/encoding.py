"""States to canonical bytes and back: equal states give equal bytes, in any process."""

from contextlib import suppress
from functools import lru_cache
from typing import Final

from msgspec import MsgspecError, Raw
from msgspec.structs import asdict
from mypy_extensions import i64

from arena.engine import marks
from arena.engine.ability import ABILITIES
from arena.engine.applied import NO_CONDITIONS, Applied, Conditions
from arena.engine.battle_setup import Setup
from arena.engine.body import Body, Build
from arena.engine.catalog import ITEMS, MOVES
from arena.engine.choices import offer, parse_choice
from arena.engine.condition import CONDITIONS, NO_CONDITION
from arena.engine.formats import Format, UnknownFormatError, get_format
from arena.engine.pokemon import Pokemon, fresh_pokemon
from arena.engine.records import SPECIES
from arena.engine.side import Side, switches_to
from arena.engine.state import NO_EVENTS, State
from arena.engine.stored import (
    ENCODER,
    EVENTS_DECODER,
    FORMAT_VERSION,
    POSITION_DECODER,
    SETUP_DECODER,
    STATE_DECODER,
    StoredBody,
    StoredCondition,
    StoredPokemon,
    StoredPosition,
    StoredRules,
    StoredSetup,
    StoredSide,
)
from arena.engine.team import Team
from arena.engine.types import ANY_TYPE
from arena_protocol.events import Event

_BAD_BYTES: Final = (MsgspecError, ValueError, LookupError, RecursionError)


class CorruptStateError(ValueError):
    pass


def encode(state: State) -> bytes:
    return ENCODER.encode((Raw(encode_setup(state)), Raw(encode_position(state))))


def decode(data: bytes) -> State:
    """Raises `CorruptStateError`, as each `decode_` function does."""
    try:
        setup, position = STATE_DECODER.decode(data)
    except _BAD_BYTES as error:
        raise CorruptStateError(f"These bytes are not a state: {error}") from error
    return decode_position(decode_setup(bytes(setup)), bytes(position))


def encode_setup(state: State) -> bytes:
    """The part that never changes: format, seed and teams."""
    setup = state.setup
    if not setup.encoded:
        teams = (setup.teams[0].sets, setup.teams[1].sets)
        stored = StoredSetup(FORMAT_VERSION, setup.format.id, setup.seed, teams, _rules_of(setup.format))
        setup.encoded = ENCODER.encode(stored)
    return setup.encoded


def _rules_of(format: Format) -> StoredRules:
    return StoredRules(format.level, format.sleep_clause, format.turn_limit, format.preview, format.tera)


def _format_with(id: str, rules: StoredRules) -> Format:
    """A battle keeps the rules that it began with, even if its format has since been changed or removed."""
    with suppress(UnknownFormatError):
        if _rules_of(format := get_format(id)) == rules:
            return format
    return Format(id, **asdict(rules))


@lru_cache(maxsize=64)
def decode_setup(data: bytes) -> Setup:
    try:
        stored = SETUP_DECODER.decode(data)
        if stored.version != FORMAT_VERSION:
            raise ValueError(f"it has format version {stored.version}, which needs a newer Battle Arena")
        setup = Setup(
            _format_with(stored.format, stored.rules), (Team(stored.teams[0]), Team(stored.teams[1])), stored.seed
        )
        for team in setup.teams:
            team.builds(setup.format.level)
    except _BAD_BYTES as error:
        raise CorruptStateError(f"The battle's set-up cannot be read: {error}") from error
    return setup


def encode_position(state: State) -> bytes:
    """The part that changes from step to step."""
    sides = (_store_side(state, state.p1), _store_side(state, state.p2))
    return ENCODER.encode(
        StoredPosition(
            state.turn, sides, _store_conditions(state.field), state.last_move.id,
            state.winner, state.upkeep_done, state.rolls1, state.rolls2, state.luck,
        )
    )  # fmt: skip


def decode_position(setup: Setup, data: bytes) -> State:
    try:
        stored = POSITION_DECODER.decode(data)
        p1, side1 = _load_side(setup, 0, stored.sides[0])
        p2, side2 = _load_side(setup, 1, stored.sides[1])
        field, last_move = _load_conditions(stored.field), MOVES[stored.last_move]
    except _BAD_BYTES as error:
        raise CorruptStateError(f"The position cannot be read: {error}") from error
    state = State(setup, p1, p2, side1, side2, field, NO_CONDITION, NO_CONDITION, last_move, NO_EVENTS)
    state.turn = stored.turn
    state.winner = stored.winner
    state.upkeep_done = stored.upkeep_done
    state.rolls1 = stored.rolls1
    state.rolls2 = stored.rolls2
    state.luck = stored.luck
    state.refresh()
    offer(state)
    return state


def encode_events(events: list[Event]) -> bytes:
    return ENCODER.encode(events)


def decode_events(data: bytes) -> list[Event]:
    try:
        events: list[Event] = EVENTS_DECODER.decode(data)
    except _BAD_BYTES as error:
        raise CorruptStateError(f"The events cannot be read: {error}") from error
    return events


def _store_conditions(conditions: Conditions) -> list[StoredCondition]:
    return [
        StoredCondition(entry.condition.id, entry.since, entry.until, entry.count, entry.move.id)
        for entry in conditions.entries
    ]


def _load_conditions(stored: list[StoredCondition] | None) -> Conditions:
    if not stored:
        return NO_CONDITIONS
    return Conditions([Applied(CONDITIONS[it.id], it.since, it.until, it.count, MOVES[it.move]) for it in stored])


def _store_pokemon(mon: Pokemon) -> StoredPokemon:
    stored = StoredPokemon(
        mon.max_hp - mon.hp, mon.pp ^ mon.build.full_pp, mon.position ^ mon.slot, mon.appeared, mon.shown, mon.marks,
        mon.times_hit, mon.max_hp - mon.seen_hp, None if mon.item is mon.build.item else mon.item.id,
        mon.used_item.id, mon.status.id, mon.status_count,
    )  # fmt: skip
    if mon.build.origin is not None:
        stored.form, stored.moves = mon.build.body.species, [move.id for move in mon.build.body.moves]
    return stored


def _load_pokemon(build: Build, side: i64, slot: i64, stored: StoredPokemon) -> Pokemon:
    if stored.moves is not None:
        build = build.reshaped(stored.form, [MOVES[id] for id in stored.moves])
    mon = fresh_pokemon(build, side, slot)
    mon.hp -= stored.hp_lost
    mon.seen_hp -= stored.seen_hp_lost
    if mon.hp < 0 or mon.seen_hp < 0:
        raise ValueError(f"{mon.name} has lost more HP than it has")
    mon.pp ^= stored.pp_spent
    mon.position ^= stored.moved
    mon.appeared = stored.appeared
    mon.shown = stored.shown
    mon.marks = stored.marks
    mon.times_hit = stored.times_hit
    if stored.item is not None:
        mon.item = ITEMS[stored.item]
    mon.used_item = ITEMS[stored.used_item]
    mon.status = CONDITIONS[stored.status]
    mon.status_count = stored.status_count
    return mon


def _store_side(state: State, mon: Pokemon) -> StoredSide:
    side, body = state.side_of(mon), mon.body
    stored_body = None
    if body is not mon.build.body:
        stored_body = StoredBody(body.species, body.type_names, body.stats, [it.id for it in body.moves], body.copied)
    return StoredSide(
        [_store_pokemon(member) for member in state.team_of(mon)], mon.slot, side.last_faint,
        _store_conditions(side.conditions), mon.last_move.id, mon.last_type.name, mon.stages,
        _store_conditions(mon.volatiles) or None,
        None if mon.ability is mon.build.ability else mon.ability.id, stored_body, mon.queued.text, mon.damage_taken,
        side.revivals, side.hearsay or None,
    )  # fmt: skip


def _load_side(setup: Setup, index: i64, stored: StoredSide) -> tuple[Pokemon, Side]:
    builds = setup.teams[index].builds(setup.format.level)
    if len(builds) != len(stored.team):
        raise ValueError("a team has the wrong size")
    bench = [_load_pokemon(build, index, slot, stored.team[slot]) for slot, build in enumerate(builds)]
    places = sorted([member.appeared for member in bench if member.appeared])
    mon = bench.pop(stored.active)
    if mon.marked(marks.DISGUISED):
        mon.name = builds[mon.disguise_slot()].name
    if not (mon.appeared or mon.marked(marks.DISGUISED | marks.PREVIEWING)) or places != list(
        range(1, len(places) + 1)
    ):
        raise ValueError("a team's order of appearance is impossible")
    mon.last_move = MOVES[stored.last_move]
    mon.last_type = ANY_TYPE[stored.last_type]
    mon.stages = stored.stages
    mon.volatiles = _load_conditions(stored.volatiles)
    mon.damage_taken = stored.damage_taken
    if stored.ability is not None:
        mon.ability = ABILITIES[stored.ability]
    if (body := stored.body) is not None:
        if body.species not in SPECIES:
            raise ValueError("an unknown species")
        mon.body = Body(body.species, body.types, body.stats, [MOVES[id] for id in body.moves], body.copied)
    if stored.queued:
        mon.queued = parse_choice(stored.queued)
    side = Side(bench, switches_to(bench), _load_conditions(stored.conditions), stored.last_faint)
    side.revivals = stored.revivals
    if stored.hearsay:
        if any(move not in MOVES for heard in stored.hearsay for move in heard.moves):
            raise ValueError("an unknown move")
        side.hearsay = stored.hearsay
    return mon, side
