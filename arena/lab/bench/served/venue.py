"""Plays planned games on a server, as its operator."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, contextmanager, suppress
from math import inf
from typing import Final

from arena.engine.teams import write_team
from arena.lab.bench.dispatch import Player, Say
from arena.lab.bench.flight import Flight
from arena.lab.bench.job import Job
from arena.lab.bench.results import Game, Outcome, Run, read_run
from arena.lab.bench.served.desk import Desk
from arena.lab.bench.served.embargo import Embargo, Sitting, sealed
from arena.lab.bench.served.outcomes import outcome_of
from arena.lab.bench.served.seat import OwnSeat, Workers
from arena.lab.runs.folder import RunError
from arena.remote.addresses import http_address
from arena.remote.errors import RefusedError, RemoteError
from arena.remote.line import Dialer, Line
from arena.remote.operator import KEY_VARIABLE, Operator
from arena_protocol import Seat
from arena_protocol.api import CreatedBattle, NewBattle, NewSeat, TimeControl
from arena_protocol.frames import End, Update, Watching

_LIFTING_SECONDS: Final = 0.1  # between looks for seeds whose games have all been written
_CLOCK_RANGE: Final = (0.01, 86_400)


@asynccontextmanager
async def open_server(server: str, run: Run, say: Say) -> AsyncIterator[Player]:
    """For the runner, once it has the lock and has written the manifest and the salt. Raises `RunError`."""
    key = os.environ.pop(KEY_VARIABLE, "").strip()  # An entrant's program must not inherit it.
    if not key:
        raise RunError(f"--server needs the server's operator key in {KEY_VARIABLE}. Give both commands the same one.")
    with _explaining():
        patient, hasty = Operator(server, key), Operator(server, key, outage=0)
        await hasty.check()
        venue = _Venue(run, patient, hasty, say)
        await venue.embargo.lift_where_due(everywhere=True)
    say(f"Watch at {http_address(server)}")
    lifting = asyncio.create_task(_keep_lifting(venue.embargo))
    try:
        yield venue.play
    finally:
        lifting.cancel()
        await asyncio.gather(lifting, return_exceptions=True)
        try:
            last = Embargo(read_run(run.folder.path), hasty)  # An early stop may have shortened the plan.
            last.note_publication()
            await last.lift_where_due(everywhere=True)
        except RemoteError as error:
            say(f"Some replays are still withheld. Run this again to release them. {error}")
        finally:
            for desk in venue.desks.values():
                desk.close()
            await venue.workers.close()


async def _keep_lifting(embargo: Embargo) -> None:
    while True:
        await asyncio.sleep(_LIFTING_SECONDS)
        await embargo.lift_where_due()


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except RemoteError as error:
        raise RunError(str(error)) from None


class _Venue:
    def __init__(self, run: Run, operator: Operator, hasty: Operator, say: Say) -> None:
        self.embargo = Embargo(run, operator)
        self.desks = {it.id: Desk(run.folder, it.id, say) for it in run.config.entrants if it.is_outside}
        self.workers = Workers()
        self._operator = operator
        self._hasty = hasty
        self._dialer = Dialer()

    async def play(self, flight: Flight) -> Outcome:
        job = flight.job
        outside = sorted(self.desks.keys() & job.at.entrants)
        with _explaining():
            if not outside:
                return await self._play_anew(flight)
            async with AsyncExitStack() as turns:
                flight.began = inf  # While it waits its turn, stopping the runner interrupts nothing.
                for entrant in outside:
                    await turns.enter_async_context(self.desks[entrant].turn)
                flight.began = time.time()
                outcome = await self._earlier_result(job) or await self._play_anew(flight)
        self.embargo.expect(job.at)
        return sealed(outcome) if isinstance(outcome, Game) else outcome

    async def _earlier_result(self, job: Job) -> Game | None:
        """A game that ended while no runner was there to write it, or whose file has gone, is not played again."""
        for sitting in self.embargo.sittings(job.at):
            try:
                await self._operator.stop(sitting.battle)
            except RefusedError:
                continue  # It was on another server.
            if isinstance(
                game := outcome_of(job, sitting.began, await self._operator.record(sitting.battle), {}), Game
            ):
                return game
        self.embargo.check_secret(job.at)
        return None

    async def _play_anew(self, flight: Flight) -> Outcome:
        job = flight.job
        own = {side: OwnSeat(flight, side, self.workers) for side in (0, 1) if job.at.entrants[side] not in self.desks}
        await asyncio.gather(*(seat.load() for seat in own.values()))
        if faults := [fault for seat in own.values() for fault in seat.faults]:
            await asyncio.gather(*(seat.finish() for seat in own.values()))
            return job.attempt(flight.began, faults)
        battle = await self._operator.create(_order(job, withheld=len(own) < 2))
        try:
            if len(own) < 2:  # However the runner ends, an outside program's game is on record.
                self.embargo.note(Sitting(job.at, battle.id, flight.began))
                flight.note()
            empty = await self._attend(job, battle, own)
        except BaseException:
            with suppress(RemoteError):
                await self._hasty.stop(battle.id)
            raise
        await asyncio.gather(*(seat.finish() for seat in own.values()))
        return outcome_of(job, flight.began, await self._operator.record(battle.id), own, empty)

    async def _attend(self, job: Job, battle: CreatedBattle, own: dict[int, OwnSeat]) -> list[Seat]:
        """Until the battle has ended. Gives the seats that were not taken in time."""
        urls = battle.p1_url or "", battle.p2_url or ""
        seats = [asyncio.create_task(self._sit(seat, battle.id, urls[side])) for side, seat in own.items()]
        guests = {self.desks[job.at.entrants[side]]: urls[side] for side in (0, 1) if side not in own}
        hosting = [asyncio.create_task(self._host(battle, guests, job.choice_seconds))] if guests else []
        try:
            await asyncio.gather(*seats, *hosting)
            return hosting[0].result() if hosting else []
        finally:
            for task in (*seats, *hosting):
                task.cancel()
            await asyncio.gather(*seats, *hosting, return_exceptions=True)

    async def _sit(self, seat: OwnSeat, battle: str, url: str) -> None:
        await seat.play(self._dialer, url)
        if seat.faults:
            await self._operator.stop(battle)

    async def _host(self, battle: CreatedBattle, guests: dict[Desk, str], seconds: float) -> list[Seat]:
        async with aclosing(Line(self._dialer, battle.watch_url)) as line:
            try:
                for desk, url in guests.items():
                    desk.offer(url)
                async with asyncio.timeout(seconds):
                    while not _has_begun(frame := await line.receive()):
                        pass
            except TimeoutError:
                return await self._operator.stop(battle.id)
            finally:
                for desk in guests:
                    desk.withdraw()
            while not isinstance(frame, End):
                frame = await line.receive()
        return []


def _has_begun(frame: object) -> bool:
    return isinstance(frame, Update | End) or (isinstance(frame, Watching) and frame.steps > 0)


def _order(job: Job, *, withheld: bool) -> NewBattle:
    first, second = map(NewSeat, job.at.entrants, map(write_team, job.deal.teams))
    clock = TimeControl(min(max(job.choice_seconds, _CLOCK_RANGE[0]), _CLOCK_RANGE[1]))
    return NewBattle(job.format, first, second, clock, job.seeds.dice, exhibition=True, withheld=withheld)
