"""Whether a move gains anything in a full state, by playing whole turns. It shares no code with `arena.analysis`.

Each turn is played twice: as chosen, and with the move out of PP. That control keeps the order of the turn, and all
that the foe can tell of the choice beforehand, so the two differ only by what the move did.
"""

from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from arena.engine import Choice, State, fix_luck, legal, resolve
from arena.engine.applied import Conditions
from arena.engine.item import NO_ITEM
from arena.engine.pokemon import Pokemon
from arena.engine.stats import unpack_stages
from arena_protocol import SEATS, Event
from arena_protocol.events import CouldNotMove, MoveUsed, Switched, VolatileStarted

_LUCKS: Final = (None, 0.0, 0.999)  # the state's own dice, and both extremes
_REFILLS_PP: Final = "leppaberry"


class Gain(NamedTuple):
    """`reply` is the foe's choice. With `by_switch`, another Pokémon had come in by the time of the move."""

    reply: str
    by_switch: bool


class _Line(NamedTuple):
    state: State
    events: list[Event]


def gains(state: State, side: int, choice: Choice) -> Iterator[Gain]:
    """The foe's replies against which this legal move does something, other than cost its user or feed an absorber."""
    for luck in _LUCKS:
        real = fix_luck(state, luck)
        if real.active(side).item.id == _REFILLS_PP:
            real.active(side).item = NO_ITEM
            real.refresh()
        for reply in legal(real, 1 - side):
            yield from _gains_against(real, side, choice, reply)


def _gains_against(real: State, side: int, choice: Choice, reply: Choice) -> Iterator[Gain]:
    controls = list(_play(_out_of_pp(real, side, choice), side, choice, reply))
    if any(_foe_moves_later(line.events, side) for line in controls):
        # A later Encore or Copycat would tell the two turns apart, though the move had done nothing.
        real = _out_of_pp(real, 1 - side, reply)
        controls = list(_play(_out_of_pp(real, side, choice), side, choice, reply))
    for line, control in zip(_play(real, side, choice, reply), controls, strict=True):
        place = _place(line.events, side, MoveUsed)
        if place is None:  # The user fell, slept or was otherwise stopped first.
            continue
        earlier = line.events[:place]
        # A quicker Encore takes no hold in the control, where the move has no PP.
        suffered = {it.condition for it in earlier if isinstance(it, VolatileStarted) and it.side == SEATS[side]}
        if _gained(real, line.state, control.state, side, suffered):
            yield Gain(reply.text, any(isinstance(it, Switched) and it.side != SEATS[side] for it in earlier))


def _out_of_pp(state: State, side: int, choice: Choice) -> State:
    """The choice stays legal."""
    twin = state.copy()
    twin.p1.options, twin.p2.options = state.p1.options, state.p2.options
    mon = twin.active(side)
    if choice.move is not None and (slot := mon.body.slot_of(choice.move)) >= 0:
        mon.set_pp(slot, 0)
    return twin


def _play(state: State, side: int, choice: Choice | None, reply: Choice) -> Iterator[_Line]:
    """Until the move has had its go, through each replacement that a foe's pivot could bring in before it."""
    after, events = resolve(state, reply, choice) if side else resolve(state, choice, reply)
    if not after.active(side).will_move() or after.winner or legal(after, side):
        yield _Line(after, events)
        return
    for replacement in legal(after, 1 - side):
        yield from (_Line(it.state, events + it.events) for it in _play(after, side, None, replacement))


def _place(events: list[Event], side: int, kind: type[MoveUsed | CouldNotMove]) -> int | None:
    return next((place for place, it in enumerate(events) if isinstance(it, kind) and it.side == SEATS[side]), None)


def _foe_moves_later(control: list[Event], side: int) -> bool:
    place = _place(control, side, CouldNotMove)
    return place is not None and _place(control[place:], 1 - side, MoveUsed) is not None


def _gained(before: State, real: State, control: State, side: int, suffered: Collection[str]) -> bool:
    for it in (0, 1):
        was, mon, twin = before.active(it), real.active(it), control.active(it)
        sign, ignored = (1, suffered) if it == side else (-1, [mon.ability.id])  # as Flash Fire's own condition
        if (
            _identity(mon) != _identity(twin)
            or sign * (mon.hp - twin.hp) > 0
            or (it != side and mon.pp != twin.pp)
            or _has_better_stage(mon, twin, sign)
            or _differ(was.volatiles, mon.volatiles, twin.volatiles, ignored)
            or _differ(before.side_of(was).conditions, real.side_of(was).conditions, control.side_of(was).conditions)
            or _bench(real, mon) != _bench(control, twin)
        ):
            return True
    pivoted = real.active(side).hp > 0 and real.turn < control.turn and bool(legal(real, side))
    return pivoted or _differ(before.field, real.field, control.field)


def _identity(mon: Pokemon) -> tuple[object, ...]:
    return mon.slot, mon.status, mon.item, mon.ability, mon.body.type_names, mon.body.stats, mon.body.moves


def _bench(state: State, mon: Pokemon) -> list[object]:
    return [(it.hp, it.status) for it in state.side_of(mon).bench]


def _has_better_stage(mon: Pokemon, twin: Pokemon, sign: int) -> bool:
    if mon.stages == twin.stages:
        return False
    real, control = unpack_stages(mon.stages), unpack_stages(twin.stages)
    return any(sign * (real.get(stat, 0) - control.get(stat, 0)) > 0 for stat in real | control)


def _differ(before: Conditions, real: Conditions, control: Conditions, ignored: Collection[str] = ()) -> bool:
    """Whether the move began, changed or ended a condition. An Encore that ran out of PP does not count."""
    if real is control:
        return False
    was, has, would_have = (
        {
            (entry.condition.id, entry.since, entry.count, entry.move.id)
            for entry in conditions.entries
            if not entry.condition.secret and entry.condition.id not in ignored
        }
        for conditions in (before, real, control)
    )
    return bool(has - would_have - was or would_have - has)
