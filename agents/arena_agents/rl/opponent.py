"""An agent, plain or async, as the other seat of an environment whose `step` blocks."""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TypeVar

from arena.lab.table import Table
from arena.roster import load_agent
from arena_agents import AgentError
from arena_protocol import Agent
from arena_protocol.frames import End

T = TypeVar("T")

# A spec, or what makes an agent from a seed: a subclass of `Agent`, for one.
OpponentSpec = str | Callable[[int], Agent]


def make_agent(spec: OpponentSpec, seed: int) -> Agent:
    agent = load_agent(spec, seed) if isinstance(spec, str) else spec(seed) if callable(spec) else None
    if not isinstance(agent, Agent):
        raise TypeError(
            f'An opponent is a spec such as "heuristic", or makes a new Agent from a seed; not {spec!r:.60}.'
        )
    return agent


def consult(agent: Agent, table: Table, side: int) -> None:
    """Get its answer, if it is asked. Raises `AgentError` if it has no legal one; what the agent raises passes."""
    while (request := table.requests[side]) is not None:
        answer = agent.choose(request)
        if not isinstance(answer, str) and isinstance(answer, Awaitable):
            answer = _wait(answer)
        table.answer(side, request, answer)
    if table.stops and table.winner is None:
        raise AgentError(table.stops[0].message)


def dismiss(agent: Agent, end: End | None) -> None:
    if isinstance(finishing := agent.finish(end), Awaitable):
        _wait(finishing)


def _wait(awaitable: Awaitable[T]) -> T:
    async def await_it() -> T:
        return await awaitable

    future = asyncio.run_coroutine_threadsafe(await_it(), _loop(os.getpid()))
    try:
        return future.result()
    finally:
        future.cancel()  # After Ctrl-C, the agent must not think on.


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """In a thread, as the caller's may have a loop running (a notebook's does). A forked child needs its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="opponents", daemon=True).start()
    return loop
