"""The one place where information is hidden. All that leaves the engine for a player or spectator passes here."""

from typing import Final

from mypy_extensions import i64

from arena.engine import shown
from arena.engine.applied import Conditions
from arena.engine.condition import TERRAIN, WEATHER
from arena.engine.move import Move
from arena.engine.pokemon import Pokemon
from arena.engine.records import SPECIES
from arena.engine.state import State
from arena.engine.stats import unpack_stages
from arena_protocol.events import Damaged, Event, Healed, Switched
from arena_protocol.views import ConditionView, MoveView, PokemonView, SideView, View

# Viewers, beside sides 0 and 1.
SPECTATOR: Final = 2  # sees only what both seats know
EVERYTHING: Final = 3  # sees what either seat knows


def view(state: State, viewer: i64) -> View:
    """The battle as side 0 or 1, a `SPECTATOR` or `EVERYTHING` sees it. No view holds the seed or a hidden counter."""
    _check(viewer)
    return View(
        state.setup.format.id,
        "p1" if viewer == 0 else "p2" if viewer == 1 else None,
        state.turn,
        state.winner,
        state.field.of_group(WEATHER).id,
        state.field.of_group(TERRAIN).id,
        _conditions(state.field, False),
        _side(state, state.p1, viewer),
        _side(state, state.p2, viewer),
    )


def view_events(events: list[Event], viewer: i64) -> list[Event]:
    """The events as this viewer is told them: HP that is not its own becomes a percentage."""
    _check(viewer)
    if viewer == EVERYTHING:
        return events.copy()
    own = "p1" if viewer == 0 else "p2" if viewer == 1 else ""
    told: list[Event] = []
    for event in events:
        if isinstance(event, Damaged) and event.side != own:
            event = Damaged(event.side, event.pokemon, percent(event.hp, event.max_hp), 100, event.cause, event.by)
        elif isinstance(event, Healed) and event.side != own:
            event = Healed(event.side, event.pokemon, percent(event.hp, event.max_hp), 100, event.cause, event.by)
        elif isinstance(event, Switched) and event.side != own:
            hp = percent(event.hp, event.max_hp)
            event = Switched(event.side, event.pokemon, event.level, event.gender, hp, 100, event.status, event.dragged)
        told.append(event)
    return told


def percent(hp: i64, max_hp: i64) -> i64:
    """Rounded up, but 100 only at full HP."""
    share = (100 * hp + max_hp - 1) // max_hp
    return 99 if share == 100 and hp < max_hp else share


def _check(viewer: i64) -> None:
    if not 0 <= viewer <= EVERYTHING:
        raise ValueError("A viewer is 0, 1, SPECTATOR or EVERYTHING.")


def _conditions(conditions: Conditions, own: bool) -> tuple[ConditionView, ...]:
    if not conditions.entries:
        return ()
    return tuple(
        [
            ConditionView(
                entry.condition.id, entry.since, entry.count if entry.condition.shows_count else 0, entry.move.id
            )
            for entry in conditions.entries
            if own or not entry.condition.secret
        ]
    )


def _side(state: State, active: Pokemon, viewer: i64) -> SideView:
    team = state.team_of(active)
    own = viewer == active.side or viewer == EVERYTHING
    conditions = _conditions(state.side_of(active).conditions, own)
    if own:
        return SideView(len(team), active.slot, tuple([_own(state, mon) for mon in team]), conditions)
    seen: list[PokemonView] = []
    for place in range(1, len(team) + 1):
        for mon in team:
            if mon.appeared == place:
                seen.append(_seen(state, mon, mon is active, viewer != SPECTATOR))
    return SideView(len(team), active.appeared - 1, tuple(seen), conditions)


def _move(move: Move, pp: int | None, max_pp: i64) -> MoveView:
    return MoveView(move.id, move.type.name, move.record.category, move.power, move.accuracy, pp, max_pp)


def _transformed(mon: Pokemon) -> str:
    return SPECIES[mon.body.species].name if mon.is_transformed() else ""


def _own(state: State, mon: Pokemon) -> PokemonView:
    build = mon.build
    moves = [_move(move, mon.pp_at(slot), mon.max_pp_at(slot)) for slot, move in enumerate(mon.body.moves)]
    return PokemonView(
        mon.name, mon.slot + 1, build.sheet.nickname, build.level, state.setup.gender_of(mon), mon.type_names(),
        mon.hp, mon.max_hp, mon.status.id, mon.ability.id, mon.item.id, tuple(moves), build.stats,
        unpack_stages(mon.stages), _conditions(mon.volatiles, True), _transformed(mon),
    )  # fmt: skip


def _seen(state: State, mon: Pokemon, active: bool, by_foe: bool) -> PokemonView:
    known = mon.shown | (mon.shown >> shown.FOE_ONLY) if by_foe else mon.shown
    # By id, as the order of the slots is not public.
    moves: list[MoveView] = []
    for slot, move in enumerate(mon.body.moves):
        if known & mon.move_bit(move):
            index = len(moves)
            while index and moves[index - 1].id > move.id:
                index -= 1
            moves.insert(index, _move(move, None, mon.max_pp_at(slot)))
    return PokemonView(
        mon.name, None, None, mon.build.level, state.setup.gender_of(mon), mon.type_names(),
        percent(mon.hp if active else mon.seen_hp, mon.max_hp), 100, mon.status.id,
        mon.ability.id if known & shown.ABILITY else None, mon.item.id if known & shown.ITEM else None,
        tuple(moves), None, unpack_stages(mon.stages), _conditions(mon.volatiles, False), _transformed(mon),
    )  # fmt: skip
