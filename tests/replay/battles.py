"""Battles between library teams, played by the real engine with random choices."""

import asyncio
from functools import cache
from random import Random

from msgspec.structs import replace

from arena import engine
from arena.engine.teams import library
from arena.replay.record import Record, Step
from arena.store import Change, Result, SeatRow, Store, Terms
from arena_protocol.frames import Names

NAMES = Names("Ann", "Bob")


@cache
def recorded(seed):
    rng = Random(seed)
    state, events = engine.start("kanto", *rng.sample(list(library("kanto").values()), 2), seed)
    setup, steps, choices = engine.encode_setup(state), [], [None, None]
    while True:
        texts = tuple(None if choice is None else str(choice) for choice in choices)
        choosers = tuple(text and "agent" for text in texts)
        steps.append(Step(texts, choosers, engine.encode_events(events), engine.encode_position(state)))
        if state.winner:
            return Record(f"battle{seed}", "kanto", engine.RULES_VERSION, NAMES, setup, steps, state.winner, "rules")
        choices = [rng.choice(engine.legal(state, side) or [None]) for side in (0, 1)]
        state, events = engine.resolve(state, *choices)


def with_step(record, number, **changes):
    steps = list(record.steps)
    steps[number] = replace(steps[number], **changes)
    return replace(record, steps=steps)


def unfinished(record, steps=3):
    return replace(record, steps=record.steps[:steps], winner=None, reason="")


def store_records(db, records):
    async def save(store, record):
        seats = (
            SeatRow(record.names.p1, "", verified=record.verified.p1),
            SeatRow(record.names.p2, "", verified=record.verified.p2),
        )
        await store.save(Change(record.id, terms=Terms(record.format, 180, 900), seats=seats, setup=record.setup))
        for number, step in enumerate(record.steps):
            await store.save(Change(record.id, step=step, number=number))
        if record.reason:
            await store.save(Change(record.id, result=Result(record.winner, record.reason, detail=record.detail)))

    async def save_all():
        async with Store.open(str(db)) as store:
            await asyncio.gather(*(save(store, record) for record in records))

    asyncio.run(save_all())
