"""Plays scripts under fixed luck, and describes each state in the terms that a differential check compares."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from arena.engine.choices import legal, parse_choice
from arena.engine.condition import TERRAIN, WEATHER
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.stats import unpack_stages
from arena.engine.teams import parse_team
from arena.engine.turn import fix_luck, resolve, start
from arena_protocol.events import Event

Luck = Annotated[float, Meta(ge=0, lt=1)]


class ScriptStep(Struct):
    luck: Luck
    choices: tuple[str | None, str | None]


class Script(Struct):
    format: str
    teams: tuple[str, str]
    luck: Luck
    steps: list[ScriptStep]


class _Labelled(Struct):
    id: str | int | None = None


def play(script: Script) -> Iterator[tuple[State, list[Event]]]:
    """The state after the leads enter, then one after each step. Raises `ValueError` where it cannot go on."""
    state, events = start(script.format, parse_team(script.teams[0]), parse_team(script.teams[1]), 0, script.luck)
    yield state, events
    for step in script.steps:
        first, second = (None if text is None else parse_choice(text) for text in step.choices)
        state, events = resolve(fix_luck(state, step.luck), first, second)
        yield state, events


def answer(line: bytes) -> dict[str, object]:
    """The reply to one line of `arena sim`."""
    states: list[dict[str, object]] = []
    reply: dict[str, object] = {"id": None, "states": states}
    try:
        reply["id"] = msgspec.json.decode(line, type=_Labelled).id
        for state, _ in play(msgspec.json.decode(line, type=Script)):
            states.append(describe(state))
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        reply["error"] = str(error)
    return reply


def describe(state: State) -> dict[str, object]:
    return {
        "turn": state.turn,
        "winner": state.winner,
        "weather": state.field.of_group(WEATHER).id,
        "terrain": state.field.of_group(TERRAIN).id,
        "sides": [_side(state, state.p1), _side(state, state.p2)],
    }


def _side(state: State, active: Pokemon) -> dict[str, object]:
    entries = state.side_of(active).conditions.entries
    return {
        "active": active.slot + 1,
        "ability": active.ability.id if active.hp else "",
        "boosts": unpack_stages(active.stages),
        "conditions": {it.condition.id: it.count or 1 for it in entries if not it.condition.on_slot},
        "legal": [str(choice) for choice in legal(state, active.side)],
        "team": [_member(mon.withdrawn()) for mon in state.team_of(active)],
    }


def _member(mon: Pokemon) -> dict[str, object]:
    pp = [mon.pp_at(slot) for slot in range(len(mon.body.moves))]
    return {"hp": mon.hp, "status": mon.status.id, "item": mon.item.id, "pp": pp}
