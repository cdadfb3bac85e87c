import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy.exc import IntegrityError

from arena.engine import RULES_VERSION
from arena.replay.record import Record
from arena.store import Change, Result, SeatRow, Store, queries, read_records
from arena_protocol.frames import Names
from tests.store.changes import OPENING, SEATS, TURN, created, started


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "arena.db")


@pytest.fixture
async def store(db):
    async with Store.open(db) as opened:
        yield opened


async def test_a_battle_comes_back_as_it_was_saved(store):
    async def progress():
        summary = await store.summary("a")
        return summary.state, summary.turn, summary.winner

    await store.save(created("a"))
    assert await progress() == ("waiting", 0, None)
    seats = (SeatRow("Green", None, b"hash", False, b"resume"), SEATS[1])
    await store.save(Change("a", seats=seats, setup=b"setup", step=OPENING, turn=1))
    assert await progress() == ("playing", 1, None)
    await store.save(Change("a", step=TURN, number=1, turn=2, result=Result("p2", "rules")))
    assert await progress() == ("ended", 2, "p2")
    assert await store.seats("a") == seats
    assert await store.record("a") == Record(
        "a", "kanto", RULES_VERSION, Names("Green", "Blue"), b"setup", [OPENING, TURN], "p2", "rules"
    )


async def test_changes_that_arrive_together_share_a_transaction(store, monkeypatch):
    batches, apply = [], queries.apply_changes
    monkeypatch.setattr(queries, "apply_changes", lambda c, changes: (batches.append(len(changes)), apply(c, changes)))
    await asyncio.gather(*(store.save(started(f"b{number}")) for number in range(50)))
    assert batches == [50]


async def test_a_bad_change_fails_whole_and_alone(store):
    await store.save(started("a"))
    repeated_step = Change("a", seats=SEATS[::-1], step=OPENING)
    outcomes = await asyncio.gather(store.save(started("b")), store.save(repeated_step), return_exceptions=True)
    assert outcomes[0] is None and isinstance(outcomes[1], IntegrityError)
    assert "position 0" not in str(outcomes[1])
    assert (await store.summary("b")).state == "playing"
    assert await store.seats("a") == SEATS


async def test_a_locked_database_holds_a_change_until_it_is_free(store, db):
    with closing(sqlite3.connect(db)) as other:
        other.execute("BEGIN IMMEDIATE")
        saved = asyncio.ensure_future(store.save(started("a")))
        async with asyncio.timeout(20):
            while store.fault is None:
                await asyncio.sleep(0.02)
        assert (store.fault, saved.done()) == ("database is locked", False)
    await saved
    assert (store.fault, [record.id for record in read_records(db)]) == (None, ["a"])


async def test_only_unfinished_battles_are_ended(store):
    await store.save(started("a"))
    await store.save(started("b"))
    await store.save(Change("b", result=Result("p1", "forfeit")))
    assert await store.end_unfinished("interrupted") == 1
    assert [(one.winner, one.reason) for one in await store.summaries(9)] == [("p1", "forfeit"), (None, "interrupted")]
