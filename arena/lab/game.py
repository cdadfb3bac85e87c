"""One game between two agents in this process. Each gets what a live seat would, but for the clock."""

import asyncio
import inspect
from collections.abc import Awaitable, Sequence
from contextlib import closing
from time import perf_counter
from typing import Final, TypeVar

from msgspec import Struct

from arena.lab.table import Choices, Deal, Stop, Table
from arena.roster import ask, finish
from arena_protocol import SEATS, Agent, Winner
from arena_protocol.accounts import Decision, Profile
from arena_protocol.frames import Names

FAULTS: Final = (Exception, SystemExit, asyncio.CancelledError)
_FINISHING: Final = "in finish()"

_Value = TypeVar("_Value")


class Played(Struct, frozen=True):
    """A game's result. With its `Deal`, `steps` plays it again. The pairs of values are by seat.

    `winner` is `None` if a fault or a budget cut the game short. `stops` says why, with the culprit; it also holds a
    resignation, and an error in `finish`, which changes no result. `seconds` is each agent's time in `choose`.
    """

    names: Names
    winner: Winner | None
    turn: int
    steps: list[Choices]
    stops: list[Stop]
    seconds: list[float]
    profiles: list[Profile]
    decisions: list[list[Decision]]

    @property
    def faults(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.cause != "resigned"]

    def score(self, side: int) -> float | None:
        """1 for a win, a half for a draw, 0 for a loss, and `None` with no result."""
        return None if self.winner is None else 0.5 if self.winner == "draw" else float(self.winner == SEATS[side])


async def play_game(
    deal: Deal, agents: Sequence[Agent], names: Sequence[str] | None = None, *, choice_seconds: float | None = None
) -> Played:
    """Both agents think at once, a plain one in a thread, so any number of games can share a loop.

    `names` defaults to the agents' own. A choice that takes over `choice_seconds` stops the game. Each agent's
    `finish` is called once, even if this is cancelled.
    """
    table = Table(deal, names or [agent.name for agent in agents])
    try:
        while table.offer():
            async with asyncio.TaskGroup() as seats:
                for side, agent in enumerate(agents):
                    if table.requests[side] is not None:
                        seats.create_task(_consult(table, side, agent, choice_seconds))
    finally:
        winner, ends = table.winner, (table.end(0), table.end(1))
        errors = await asyncio.gather(*map(finish, agents, ends), return_exceptions=True)
    for side, raised in enumerate(errors):
        if raised is not None:
            table.fail(side, raised, _FINISHING)
    return _result(table, winner, agents)


def run_game(deal: Deal, agents: Sequence[Agent], names: Sequence[str] | None = None) -> Played:
    """The same game as `play_game`, from code that has no event loop running.

    Two plain agents are simply called in turn, which is several times quicker for quick bots.
    """
    if any(inspect.iscoroutinefunction(agent.choose) for agent in agents):
        return asyncio.run(play_game(deal, agents, names))
    return play_out(Table(deal, names or [agent.name for agent in agents]), agents)


def play_out(table: Table, agents: Sequence[Agent]) -> Played:
    """Ask the seats in turn, on this thread, until the game is over. Only one agent's code runs at a time."""
    with closing(asyncio.Runner()) as runner:  # It makes a loop only if something has to be awaited.
        try:
            while table.offer():
                _call(table, 0, agents[0], runner)
                _call(table, 1, agents[1], runner)
        finally:
            winner = table.winner
            for side, end in enumerate((table.end(0), table.end(1))):
                try:
                    outcome(agents[side].finish(end), runner)
                except FAULTS as error:
                    table.fail(side, error, _FINISHING)
    return _result(table, winner, agents)


async def _consult(table: Table, side: int, agent: Agent, seconds: float | None) -> None:
    task, began = asyncio.current_task(), perf_counter()
    limit = asyncio.timeout(seconds)
    try:
        async with limit:
            while (request := table.requests[side]) is not None:
                table.answer(side, request, await ask(agent, request))
    except FAULTS as error:
        if task is not None and task.cancelling():
            raise
        if not limit.expired():
            table.fail(side, error)
    taken = perf_counter() - began
    table.seconds[side] += taken
    # An agent that blocks the loop is never interrupted, and is late all the same.
    if seconds is not None and (limit.expired() or taken > seconds):
        table.stop(side, "timeout", f"{table.name(side)} took over {seconds:g} s on turn {table.state.turn}.")


def _call(table: Table, side: int, agent: Agent, runner: asyncio.Runner) -> None:
    while (request := table.requests[side]) is not None:
        began = perf_counter()
        try:
            answer = agent.choose(request)
            table.answer(side, request, answer if type(answer) is str else outcome(answer, runner))
        except FAULTS as error:
            table.fail(side, error)
        table.seconds[side] += perf_counter() - began


def outcome(value: _Value | Awaitable[_Value], runner: asyncio.Runner) -> _Value:
    """What an agent's method gave, whether it is plain or async."""
    return runner.run(_awaited(value)) if inspect.isawaitable(value) else value


async def _awaited(awaitable: Awaitable[_Value]) -> _Value:
    return await awaitable


def _result(table: Table, winner: Winner | None, agents: Sequence[Agent]) -> Played:
    stops = sorted(table.stops, key=lambda stop: stop.seat)
    profiles, decisions = [agent.profile() for agent in agents], [list(agent.decisions) for agent in agents]
    return Played(table.names, winner, table.state.turn, table.steps, stops, table.seconds, profiles, decisions)
