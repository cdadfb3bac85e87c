"""Puts a battle's requests to its agent: each once, one at a time, with every event."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from arena.remote.errors import RemoteError
from arena.roster import TRIES, ask, choice_frame, describe_error, describe_illegal, is_answer
from arena.threads import settled
from arena_protocol import RESIGN, Agent, BudgetError, Event, Request
from arena_protocol.frames import Choice, ClientFrame, Clock, Resign

_RESTING_SECONDS: Final = 0.5


class AgentError(RemoteError):
    """The agent raised, which is then the `__cause__`, or gave no legal answer in `TRIES` tries."""


class _OutOfBudgetError(AgentError, BudgetError):
    pass


def agent_error(name: str, cause: BaseException, when: str) -> AgentError:
    """It is a `BudgetError` too if its cause is."""
    error = (_OutOfBudgetError if isinstance(cause, BudgetError) else AgentError)(describe_error(name, cause, when))
    error.__cause__ = cause
    return error


class Mind:
    """It thinks in a task of its own, so a thought outlives a connection. `failure` gets the `AgentError`, if any."""

    def __init__(self, agent: Agent, send: Callable[[ClientFrame], Awaitable[None]]) -> None:
        self.failure: asyncio.Future[AgentError] = asyncio.get_running_loop().create_future()
        self.unseen: list[Event] = []
        self._agent = agent
        self._send = send
        self._request_id: int | None = None
        self._answer: Choice | None = None
        self._has_resigned = False
        self._thought: asyncio.Task[None] | None = None
        self._thinking = asyncio.Lock()  # A cancelled `choose` may take its time to end.

    async def consider(self, request: Request) -> None:
        """Begin on a new request, in place of the last. One that comes again gets the answer that it had."""
        if self._has_resigned:
            await self._send(Resign())
        elif request.id != self._request_id:
            self.drop_thought()
            self._request_id = request.id
            self._thought = asyncio.create_task(self._think(request, time.monotonic()))
        elif self._answer is not None:
            await self._send(self._answer)

    def drop_thought(self) -> None:
        if self._thought is not None:
            self._thought.cancel()
        self._thought = self._request_id = self._answer = None

    async def rest(self) -> None:
        """Drop the thought, and give it a moment to end."""
        self.drop_thought()
        with suppress(TimeoutError):
            async with asyncio.timeout(_RESTING_SECONDS), self._thinking:
                pass

    async def _think(self, request: Request, asked_at: float) -> None:
        try:
            async with self._thinking:
                answer = await self._legal_answer(request, asked_at)
        except AgentError as error:
            if request.id == self._request_id and not self.failure.done():
                self.failure.set_result(error)
            return
        if answer == RESIGN:
            self._has_resigned = True
            await self._send(Resign())
        else:
            self._answer = choice_frame(request, answer)
            await self._send(self._answer)

    async def _legal_answer(self, request: Request, asked_at: float) -> str:
        agent = self._agent
        await settled(agent)  # Before taking the events, which must wait for the next request if this one is dropped.
        for _ in range(TRIES):
            events, self.unseen = self.unseen, []
            clock = request.clock and _later(request.clock, time.monotonic() - asked_at)
            try:
                answer = await ask(agent, replace(request, legal=list(request.legal), events=events, clock=clock))
            except (Exception, asyncio.CancelledError) as error:
                # A cancellation counts, unless it is ours: then the thought has been dropped, and its error with it.
                raise agent_error(agent.name, error, f"on turn {request.turn}") from error
            if request.id != self._request_id:
                raise asyncio.CancelledError  # The agent swallowed ours.
            if is_answer(answer, request.legal):
                return answer
        raise AgentError(describe_illegal(agent.name, request, answer))


def _later(clock: Clock, seconds: float) -> Clock:
    left = max(0.0, clock.left - seconds)
    return Clock(left, min(clock.reserve, left))
