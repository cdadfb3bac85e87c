"""One of the runner's own agents in a seat on a server. It thinks in a worker, under a watchdog, as in local play."""

import asyncio
from contextlib import aclosing
from typing import Final

from msgspec import json
from msgspec.structs import replace

from arena.lab.bench.flight import Flight
from arena.lab.bench.results import Fault
from arena.lab.bench.served import worker
from arena.lab.bench.served.worker import Ask, Finish, Load, Order, Reply, occasion
from arena.lab.bench.watchdog import LOADING_SECONDS
from arena.lab.runs.child import Child, StalledError
from arena.remote.line import Dialer, Line
from arena.remote.news import News
from arena_protocol import Event, Request
from arena_protocol.accounts import Decision
from arena_protocol.frames import Choice, End, Joined, Resign

_FINISHING_SECONDS: Final = 2.0
_EXIT_SECONDS: Final = 0.5
_REPLIES: Final = json.Decoder(Reply)


class Workers:
    """Kept from game to game. `close` ends them, with all that they started."""

    def __init__(self) -> None:
        self.idle: list[Child] = []
        self._all: list[Child] = []

    def take(self) -> Child:
        if self.idle:
            return self.idle.pop()
        self._all.append(Child(worker.__name__))
        return self._all[-1]

    async def end(self, child: Child, grace: float = 0.0) -> int:
        status = await child.end(grace)
        self._all.remove(child)
        return status

    async def close(self) -> None:
        await asyncio.gather(*(child.end(_EXIT_SECONDS * (child in self.idle)) for child in self._all))


class OwnSeat:
    """Call `load`, `play` if there are no `faults`, and `finish`."""

    def __init__(self, flight: Flight, side: int, workers: Workers) -> None:
        self.seconds = 0.0
        self.decisions: list[Decision] = []
        self.faults: list[Fault] = []
        self._flight = flight
        self._side = side
        self._seat = flight.job.seats[side]
        self._workers = workers
        self._child: Child | None = workers.take()
        self._turn = 0
        self._end: End | None = None

    async def load(self) -> None:
        await self._order(Load(self._seat, self._flight.job.seeds.agents[self._side]), LOADING_SECONDS)

    async def play(self, dialer: Dialer, url: str) -> None:
        """Until the battle ends or the agent fails. Raises `RemoteError`."""
        news, asked = News(), 0
        unseen: list[Event] = []
        answer: Choice | Resign | None = None
        async with aclosing(Line(dialer, url)) as line:
            while True:
                frame = await line.receive()
                if isinstance(frame, Joined | Request | End):
                    unseen += news.of(frame)
                if isinstance(frame, Joined):
                    line.come_back_by(frame.resume_url)
                elif isinstance(frame, End):
                    self._end = replace(frame, events=unseen) if frame.winner else None
                    return
                elif isinstance(frame, Request):
                    if frame.id != asked:  # After a lost connection it may be the same one.
                        # An agent that saw a clock might play otherwise than it does with no server.
                        answer = await self._consult(replace(frame, events=unseen, clock=None))
                        asked, unseen = frame.id, []
                    if answer is None:
                        return
                    await line.send(answer)

    async def finish(self) -> None:
        await self._order(Finish(self._end), _FINISHING_SECONDS)
        if self._child is not None:
            self._workers.idle.append(self._child)

    async def _consult(self, request: Request) -> Choice | Resign | None:
        purse, entrant, self._turn = self._flight.purses[self._side], self._seat.entrant.id, request.turn
        if purse.is_limited and (refusal := await purse.hold(self._flight)):
            self.faults.append(Fault("budget", entrant, f"{entrant} ran out of budget on turn {self._turn}. {refusal}"))
            return None
        return await self._order(Ask(request))

    async def _order(self, order: Order, least_seconds: float = 0.0) -> Choice | Resign | None:
        if (child := self._child) is None:
            return None
        entrant, seconds = self._seat.entrant.id, max(self._seat.choice_seconds, least_seconds)
        try:
            await child.send(json.encode(order))
            reply = _REPLIES.decode(await child.receive(lambda _: seconds))
        except StalledError:
            self._child = None
            await self._workers.end(child)
            late = Fault("timeout", entrant, f"{entrant} took over {seconds:g} s {occasion(order)}.")
            reply = Reply(fault=late, seconds=seconds)
        except EOFError:
            self._child = None
            status = await self._workers.end(child, _EXIT_SECONDS)
            reply = Reply(fault=Fault("crashed", entrant, f"{entrant} ended with status {status} {occasion(order)}."))
        self.seconds += reply.seconds * isinstance(order, Ask)
        self.decisions += reply.decisions
        self._flight.hear(self._side, self._turn, reply.decisions)
        if reply.fault is not None:
            self.faults.append(reply.fault)
        return reply.answer
