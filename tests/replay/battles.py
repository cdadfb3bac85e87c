"""Battles between library teams, played by the real engine with random choices."""

from functools import cache
from random import Random

from msgspec.structs import replace

from arena import engine
from arena.engine.teams import library
from arena.replay.record import Record, Step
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
