"""One live battle."""

import asyncio
import secrets
from typing import Final

import structlog

from arena.bus import Bus, Outbox
from arena.engine import SPECTATOR, State, encode_events, encode_position, encode_setup, legal, resolve, start
from arena.match.alarm import Alarm
from arena.match.limits import Limits
from arena.match.refusal import RefusalError
from arena.match.seat import Arrival, Link, Seat
from arena.match.story import Story
from arena.match.teams import read_team
from arena.replay.record import Step
from arena.store import Change, Result, Store
from arena_protocol import Event
from arena_protocol.frames import Names, Renamed

_CRASHED: Final = Result(None, "error")
_ABANDONED: Final = Result(None, "abandoned")

_log = structlog.get_logger(__name__)


class Match:
    """`run` owns the battle: it waits for both seats, resolves, commits the step, and only then announces it.

    The other methods are for the seats' occupants. They raise `RefusalError`, and ignore a link that has lost its seat.
    """

    def __init__(
        self, battle_id: str, format_id: str, seats: tuple[Seat, Seat], store: Store, bus: Bus, limits: Limits
    ) -> None:
        self.id = battle_id
        self._seats = seats
        self._store = store
        self._bus = bus
        self._limits = limits
        self._story = Story(battle_id, format_id, self._names())
        self._saved_seats = (seats[0].row, seats[1].row)
        self._verdict: Result | None = None
        self._over = False
        self._stirred = asyncio.Event()
        self._committing = asyncio.Lock()  # Held from a change until it is announced.
        self._idle = Alarm(lambda: self.stop(_ABANDONED))

    async def create(self) -> None:
        await self._store.save(Change(self.id, new_format=self._story.format_id, seats=self._saved_seats))

    async def run(self) -> None:
        self._idle.set(self._limits.idle_seconds)
        try:
            while not self._over:
                await self._stirred.wait()
                async with self._committing:
                    self._stirred.clear()
                    await self._advance()
        finally:
            self._over = True
            self._idle.close()
            self._hang_up()

    def stop(self, result: Result) -> None:
        """End the battle with `result`, unless it ends first in another way."""
        self._verdict = self._verdict or result
        self._stirred.set()

    def watch(self, outbox: Outbox) -> bool:
        """False if the battle is over."""
        if not self._over:
            outbox.send(self._story.watching())
            self._bus.subscribe(self.id, outbox)
        return not self._over

    async def join(self, arrival: Arrival, link: Link) -> bool:
        """False if the battle is over."""
        async with self._committing:
            if self._over:
                return False
            side, seat = arrival.side, self._seats[arrival.side]
            token = seat.admit(arrival, started=self._story.steps > 0)
            if seat.row != self._saved_seats[side]:
                await self._save(Change(self.id))
            self._announce_names()
            link.send(self._story.joined(side, arrival.url_for(token), needs_team=seat.needs_team))
            self.seat(side, link)
            return True

    def seat(self, side: int, link: Link) -> None:
        """Connect one who needs no admitting."""
        self._seats[side].link = link
        self._ask(side)
        self._stirred.set()

    def leave(self, side: int, link: Link) -> None:
        if self._seats[side].link is link:
            self._seats[side].link = None

    async def bring_team(self, side: int, link: Link, text: str) -> None:
        seat = self._seats[side]
        if not seat.needs_team:
            raise RefusalError(
                "team_fixed", "This seat has its team. To bring one, join with team=own before the start."
            )
        team = await read_team(text, self._story.format_id, "Your")
        if seat.link is link:
            seat.bring(team)
            self._stirred.set()

    def choose(self, side: int, link: Link, request_id: int, text: str) -> None:
        seat = self._seats[side]
        if seat.link is not link:
            return
        if not seat.owes_choice:
            raise RefusalError("stale_request", "No request is waiting for your answer.")
        if request_id != self._story.steps:
            raise RefusalError("stale_request", f"The request that waits for your answer has id {self._story.steps}.")
        seat.choose(text)
        self._story.note_answer(side)
        if not self._seats[1 - side].owes_choice:
            self._stirred.set()

    async def _advance(self) -> None:
        first, second = self._seats
        try:
            if self._verdict is not None:
                await self._end_early(self._verdict)
            elif self._story.state is None:
                if first.is_ready and second.is_ready:
                    await self._start()
            elif not (first.owes_choice or second.owes_choice):
                one, two = (None if seat.answer is None else seat.options[seat.answer] for seat in self._seats)
                await self._step(*resolve(self._story.state, one, two))
        except Exception:
            _log.exception(
                "battle failed", battle=self.id, step=self._story.steps, choices=[first.answer, second.answer]
            )
            self._story.state = None  # Viewing it may be what failed.
            if not self._over:
                await self._end_early(_CRASHED)

    async def _start(self) -> None:
        first, second = self._seats
        first.commit_to_team()
        second.commit_to_team()
        await self._step(*start(self._story.format_id, first.team, second.team, secrets.randbits(64)))

    async def _step(self, state: State, events: list[Event]) -> None:
        story = self._story
        one, two = self._seats[0].answer, self._seats[1].answer
        step = Step(
            choices=(one, two),
            choosers=(None if one is None else "agent", None if two is None else "agent"),
            events=encode_events(events),
            position=encode_position(state),
        )
        result = None if state.winner is None else Result(state.winner, "rules")
        setup = None if story.steps else encode_setup(state)
        self._idle.clear()
        await self._save(Change(self.id, setup=setup, step=step, number=story.steps, turn=state.turn, result=result))
        story.add(state, events)
        if self._bus.has_audience(self.id):
            self._bus.publish(self.id, story.update())
        if result is not None:
            self._announce_end(result)
            return
        self._idle.set(self._limits.idle_seconds)
        for side, seat in enumerate(self._seats):
            seat.offer(legal(state, side))
            self._ask(side)

    async def _end_early(self, result: Result) -> None:
        await self._save(Change(self.id, result=result))
        self._announce_end(result)

    async def _save(self, change: Change) -> None:
        """Commit `change`, and with it whatever is new in the seats."""
        seats = (self._seats[0].row, self._seats[1].row)
        if seats != self._saved_seats:
            change.seats = seats
        await self._store.save(change)
        self._saved_seats = seats
        self._over = change.result is not None

    def _ask(self, side: int) -> None:
        seat = self._seats[side]
        if seat.link is not None and seat.owes_choice:
            seat.link.send(self._story.request(side, list(seat.options)))

    def _names(self) -> Names:
        return Names(self._seats[0].row.name, self._seats[1].row.name)

    def _announce_names(self) -> None:
        if self._names() != self._story.names:
            self._story.names = self._names()
            frame = Renamed(self._story.names)
            self._bus.publish(self.id, frame)
            for seat in self._seats:
                if seat.link is not None:
                    seat.link.send(frame)

    def _announce_end(self, result: Result) -> None:
        names = self._story.names
        _log.info("battle ended", battle=self.id, p1=names.p1, p2=names.p2, winner=result.winner, reason=result.reason)
        for side, seat in enumerate(self._seats):
            if seat.link is not None:
                seat.link.send(self._story.end(side, result))
        if self._bus.has_audience(self.id):
            self._bus.publish(self.id, self._story.end(SPECTATOR, result))

    def _hang_up(self) -> None:
        self._bus.close(self.id)
        for seat in self._seats:
            if seat.link is not None:
                seat.link.close()
                seat.link = None
