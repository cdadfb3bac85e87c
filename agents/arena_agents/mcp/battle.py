"""One seat, played in the background while the assistant comes and goes between tool calls."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple
from urllib.parse import SplitResult, parse_qs

from arena.remote.errors import RemoteError
from arena.remote.line import Dialer, Line
from arena_agents.client import Sitting, entry_url
from arena_protocol import RESIGN, Agent, Event, Request, View
from arena_protocol.frames import End, Error, Joined, Queued, Resign, ServerFrame

DEFAULT_NAME: Final = "Assistant"


@dataclass(frozen=True)
class Entry:
    """Where to sit, and as whom. `invitation` is for the other seat; `is_invited` if someone else gave us this one."""

    url: SplitResult
    name: str
    team: str | None
    secret: str | None
    invitation: str | None = None
    is_invited: bool = False


class Lapse(NamedTuple):
    """The clock chose on this turn, or else it may have."""

    turn: int
    is_certain: bool = True


@dataclass
class Decision:
    """A request put to the assistant. Its `number` is never used again, in this battle or another."""

    number: int
    request: Request
    answer: asyncio.Future[str]
    lapses: int  # how many there were when it came, which every report of it has told
    # The server acknowledges no choice, so one that was sent before the connection broke is in doubt.
    delivery: Literal["unsent", "sent", "in_doubt"] = "unsent"
    is_settled: bool = False  # The battle has moved past it.


class Battle(Agent):
    """Reading it changes nothing, so a reply that never reaches the assistant loses nothing.

    `events[acknowledged:]` and `lapses` are what has happened since the assistant last chose.
    """

    name = DEFAULT_NAME

    def __init__(self, number: int, entry: Entry, decision_numbers: Iterator[int]) -> None:
        super().__init__()
        self.number = number
        self.entry = entry
        self.events: list[Event] = []
        self.acknowledged = 0
        self.lapses: list[Lapse] = []
        self.decision: Decision | None = None  # the latest, which may have been answered
        self.numbers: set[int] = set()  # of all its decisions
        self.view: View | None = None
        self.end: End | None = None
        self.failure: RemoteError | None = None
        self.outage: str | None = None
        self.is_admitted = False  # to a seat or to the ladder's queue
        self._decision_numbers = decision_numbers
        self._deadline: float | None = None
        self._answered: Decision | None = None
        self._is_resigning = False
        self._news = asyncio.Event()
        # The user's handle, or the name that a benchmark put in the URL, counts for more than the model's wish.
        is_named = entry.secret is not None or "name" in parse_qs(entry.url.query)
        url = entry_url(entry.url, self, None if is_named else entry.name, entry.team, entry.secret)
        self._line = Line(Dialer(on_lost=self._on_lost), url, entry.secret)
        self._sitting = Sitting(self._line, self, entry.team, self._on_frame)
        self._playing = asyncio.create_task(self._play())
        self._playing.add_done_callback(lambda _: self._news.set())

    @property
    def joined(self) -> Joined | None:
        return self._sitting.joined

    @property
    def is_running(self) -> bool:
        return not self._playing.done()

    @property
    def open_decision(self) -> Decision | None:
        return self.decision if self.is_running and self.decision and not self.decision.answer.done() else None

    @property
    def seconds_left(self) -> float | None:
        return None if self._deadline is None else max(0.0, self._deadline - time.monotonic())

    async def wait(self, seconds: float) -> None:
        """Until there is a decision to make or the battle is over, but no longer than `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.is_running and self.open_decision is None:
                    self._news.clear()
                    await self._news.wait()

    def answer(self, decision: Decision, choice: str) -> None:
        decision.answer.set_result(choice)
        self.acknowledged = len(self.events)
        del self.lapses[: decision.lapses]
        self._answered = decision

    async def resign(self) -> None:
        """Give up, or leave the ladder's queue. With the connection down, it is sent when the seat is next asked."""
        self._is_resigning = True
        if self.joined is None:
            await self._stop()
        elif decision := self.open_decision:
            decision.answer.set_result(RESIGN)
        else:
            await self._line.send(Resign())

    async def leave(self) -> None:
        """Resign too, unless the invitation still works: no one else could take over, so the opponent would wait."""
        if self.is_running and self.joined and (self._answered is not None or not self.entry.is_invited):
            await self._line.send(Resign())
        await self._stop()

    async def choose(self, request: Request) -> str:
        self.events += request.events
        self.view = request.view
        if self._is_resigning:
            return RESIGN
        answer = asyncio.get_running_loop().create_future()
        self.decision = decision = Decision(next(self._decision_numbers), request, answer, len(self.lapses))
        self.numbers.add(decision.number)
        self._news.set()
        choice = await decision.answer
        if self.outage is None:
            decision.delivery = "sent"
        return choice

    async def _play(self) -> None:
        try:
            async with aclosing(self._line):
                self.end = await self._sitting.play()
                self.events += self.end.events
                self.view = self.end.view or self.view
        except RemoteError as error:
            self.failure = error

    async def _stop(self) -> None:
        self._playing.cancel()
        await asyncio.wait([self._playing])

    def _on_frame(self, frame: ServerFrame) -> None:
        self.outage = None
        match frame:
            case Joined() | Queued():
                self.is_admitted = True
            case Request():
                if self.decision and self.decision.request.id != frame.id:
                    self._settle(self.decision, frame.turn)
                elif self.decision and self.decision is self._answered:  # It is now sent again.
                    self.decision.delivery = "sent"
                self._deadline = None if frame.clock is None else time.monotonic() + frame.clock.left
            case End(reason="rules") if self.decision:
                self._settle(self.decision, frame.turn)
            case Error(code="stale_request") if self._answered:
                self.lapses.append(Lapse(self._answered.request.turn))

    def _settle(self, decision: Decision, next_turn: int) -> None:
        """Every turn before `next_turn` has been played, and took a choice from the assistant or the clock."""
        if decision.is_settled:
            return
        decision.is_settled = True
        if decision.delivery == "unsent":
            self.lapses.append(Lapse(decision.request.turn))
        elif decision.delivery == "in_doubt" and self.seconds_left == 0:
            self.lapses.append(Lapse(decision.request.turn, is_certain=False))
        for turn in range(decision.request.turn + 1, next_turn):
            self.lapses.append(Lapse(turn))

    def _on_lost(self, why: str) -> None:
        self.outage = why
        if self.decision and self.decision.delivery == "sent":
            self.decision.delivery = "in_doubt"
