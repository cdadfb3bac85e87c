"""Every query, as a function of a connection. None uses anything particular to SQLite."""

import time
from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import asdict
from sqlalchemy import Connection, Executable, LargeBinary, Row, bindparam, cast, insert, select, update

from arena.engine import RULES_VERSION
from arena.replay.record import Record, Step
from arena.store.rows import Change, SeatRow, SeatRows
from arena.store.tables import battles, seats, steps
from arena_protocol.api import BattleSummary
from arena_protocol.frames import Names

_ADD_BATTLE: Final = insert(battles)
_ADD_SEAT: Final = insert(seats)
_ADD_STEP: Final = insert(steps)
_SET_SEAT: Final = update(seats).where(seats.c.battle_id == bindparam("key"), seats.c.side == bindparam("key_side"))
_SET_BATTLE: Final = update(battles).where(battles.c.id == bindparam("key"))

# Subqueries, as with joins SQLite would sort all the battles to give the first page.
_NAME: Final = select(seats.c.name).where(seats.c.battle_id == battles.c.id)
_NAMED_BATTLES: Final = select(battles.c.id, battles.c.format, battles.c.winner, battles.c.reason).add_columns(
    _NAME.where(seats.c.side == 0).label("p1"), _NAME.where(seats.c.side == 1).label("p2")
)
# Read from the last step, so that a turn costs one row and no update.
_TURN: Final = select(steps.c.turn).where(steps.c.battle_id == battles.c.id).order_by(steps.c.number.desc()).limit(1)
_SUMMARIES: Final = _NAMED_BATTLES.add_columns(battles.c.created_at, battles.c.ended_at, _TURN.label("turn"))
_SUMMARY: Final = _SUMMARIES.where(battles.c.id == bindparam("key"))
# The casts keep an edited row readable, so that verifying can name it: SQLite lets any column hold any type.
_RECORD: Final = _NAMED_BATTLES.add_columns(
    battles.c.rules_version, cast(battles.c.setup, LargeBinary).label("setup")
).where(battles.c.id == bindparam("key"))
_STEPS: Final = (
    select(steps.c.p1_choice, steps.c.p2_choice, steps.c.p1_chooser, steps.c.p2_chooser)
    .add_columns(cast(steps.c.events, LargeBinary), cast(steps.c.position, LargeBinary))
    .where(steps.c.battle_id == bindparam("key"))
    .order_by(steps.c.number)
)


def apply_changes(connection: Connection, changes: Sequence[Change]) -> None:
    """Write `changes`, which are to different battles, with one statement for each kind of row."""
    now = time.time()
    new_battles: list[dict[str, Any]] = []
    new_seats, changed_seats, setups, new_steps, results = [], [], [], [], []
    for change in changes:
        key = change.battle_id
        if change.new_format is not None:
            new_battles.append(
                {"id": key, "format": change.new_format, "rules_version": RULES_VERSION, "created_at": now}
            )
        for side, seat in enumerate(change.seats or ()):
            if change.new_format is not None:
                new_seats.append({"battle_id": key, "side": side, **asdict(seat)})
            else:
                changed_seats.append({"key": key, "key_side": side, **asdict(seat)})
        if change.setup is not None:
            setups.append({"key": key, "setup": change.setup})
        if change.step is not None:
            new_steps.append(_step_row(change, change.step))
        if change.result is not None:
            results.append({"key": key, "ended_at": now, **asdict(change.result)})
    statements: tuple[tuple[Executable, list[dict[str, Any]]], ...] = (
        (_ADD_BATTLE, new_battles),
        (_ADD_SEAT, new_seats),
        (_SET_SEAT, changed_seats),
        (_SET_BATTLE, setups),
        (_ADD_STEP, new_steps),
        (_SET_BATTLE, results),
    )
    for statement, rows in statements:
        if rows:
            connection.execute(statement, rows)


def _step_row(change: Change, step: Step) -> dict[str, Any]:
    return {
        "battle_id": change.battle_id,
        "number": change.number,
        "turn": change.turn,
        "p1_choice": step.choices[0],
        "p2_choice": step.choices[1],
        "p1_chooser": step.choosers[0],
        "p2_chooser": step.choosers[1],
        "events": step.events,
        "position": step.position,
    }


def end_unfinished(connection: Connection, reason: str) -> int:
    """End every battle that has not ended, with no winner, and say how many there were."""
    unfinished = update(battles).where(battles.c.ended_at.is_(None))
    return connection.execute(unfinished.values(ended_at=time.time(), reason=reason)).rowcount


def get_summary(connection: Connection, battle_id: str) -> BattleSummary | None:
    row = connection.execute(_SUMMARY, {"key": battle_id}).first()
    return None if row is None else _summary(row)


def list_summaries(connection: Connection, limit: int, before: str | None) -> list[BattleSummary]:
    older = _SUMMARIES if before is None else _SUMMARIES.where(battles.c.id < before)
    return [_summary(row) for row in connection.execute(older.order_by(battles.c.id.desc()).limit(limit))]


def _summary(row: Row[Any]) -> BattleSummary:
    return BattleSummary(
        id=row.id,
        format=row.format,
        state="ended" if row.reason else "waiting" if row.turn is None else "playing",
        names=Names(row.p1, row.p2),
        turn=row.turn or 0,
        winner=row.winner,
        reason=row.reason,
        created_at=row.created_at,
        ended_at=row.ended_at,
    )


def get_record(connection: Connection, battle_id: str) -> Record | None:
    """A battle that has not started has an empty `setup` and no steps."""
    row = connection.execute(_RECORD, {"key": battle_id}).first()
    if row is None:
        return None
    return Record(
        id=row.id,
        format=row.format,
        rules_version=row.rules_version,
        names=Names(row.p1 or "", row.p2 or ""),
        setup=row.setup or b"",
        steps=[Step(step[0:2], step[2:4], *step[4:]) for step in connection.execute(_STEPS, {"key": battle_id})],
        winner=row.winner,
        reason=row.reason or "",
    )


def get_seats(connection: Connection, battle_id: str) -> SeatRows | None:
    columns = (seats.c[name] for name in SeatRow.__struct_fields__)
    rows = connection.execute(select(*columns).where(seats.c.battle_id == battle_id).order_by(seats.c.side)).all()
    return (SeatRow(*rows[0]), SeatRow(*rows[1])) if rows else None


def list_ids(connection: Connection, limit: int, after: str) -> Sequence[str]:
    """Oldest first."""
    return connection.scalars(
        select(battles.c.id).where(battles.c.id > after).order_by(battles.c.id).limit(limit)
    ).all()
