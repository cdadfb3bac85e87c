"""The threads in which plain agents choose.

They are not an executor's: slow bots would queue for its few threads, and a stuck one would block the exit.
"""

import asyncio
import os
import threading
from collections.abc import Awaitable
from contextlib import suppress
from queue import SimpleQueue
from typing import Final

from arena_protocol import Agent, Request

_MOST_IDLE: Final = 64
_POLL_SECONDS: Final = 0.01

_Answer = str | Awaitable[str]
_Inbox = SimpleQueue[tuple[Agent, Request, asyncio.Future[_Answer]]]

_idle: Final[list[_Inbox]] = []
_choosing: Final[set[int]] = set()  # the ids of agents, which need not be hashable

if hasattr(os, "register_at_fork"):  # A child has none of its parent's threads.
    os.register_at_fork(after_in_child=_idle.clear)
    os.register_at_fork(after_in_child=_choosing.clear)


def choose(agent: Agent, request: Request) -> asyncio.Future[_Answer]:
    """Begin `agent.choose(request)` at once, in an idle thread or else a new one."""
    answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = SimpleQueue()
        threading.Thread(target=_work, args=(inbox,), name="agent", daemon=True).start()
    _choosing.add(id(agent))
    inbox.put((agent, request, answer))
    return answer


async def settled(agent: Agent) -> None:
    """Wait until no thread is in the agent's `choose`."""
    while id(agent) in _choosing:  # noqa: ASYNC110 - Rare, and the loop that asked may be another, or closed.
        await asyncio.sleep(_POLL_SECONDS)


def _work(inbox: _Inbox) -> None:
    while _think(*inbox.get(), inbox):
        pass


def _think(agent: Agent, request: Request, answer: asyncio.Future[_Answer], inbox: _Inbox) -> bool:
    """Whether the thread is to stay for another."""
    outcome: _Answer | BaseException
    try:
        outcome = agent.choose(request)
    except (StopIteration, SystemExit) as error:  # A future cannot carry the first; the second stops the loop.
        outcome = RuntimeError(f"choose() raised {error!r}")
        outcome.__cause__ = error
    except BaseException as error:
        outcome = error
    _choosing.discard(id(agent))
    if stays := len(_idle) < _MOST_IDLE:
        _idle.append(inbox)
    with suppress(RuntimeError):  # The loop has closed.
        answer.get_loop().call_soon_threadsafe(_deliver, answer, outcome)
    return stays


def _deliver(answer: asyncio.Future[_Answer], outcome: _Answer | BaseException) -> None:
    if answer.cancelled():
        return
    if isinstance(outcome, BaseException):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
