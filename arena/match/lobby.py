"""All the battles of one server."""

import asyncio
import base64
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

import structlog

from arena.bus import Bus, Outbox
from arena.engine import SPECTATOR
from arena.engine.formats import UnknownFormatError, get_format
from arena.match.bots import BotLink, load_bot
from arena.match.limits import Limits
from arena.match.match import Match
from arena.match.refusal import RefusalError
from arena.match.seat import Arrival, Link, Seat
from arena.match.story import Story
from arena.match.teams import deal_team, read_team
from arena.match.tokens import is_returning, new_token
from arena.store import Result, SeatRow, Store
from arena_protocol import SEATS
from arena_protocol.api import NewBattle, NewSeat
from arena_protocol.names import clean_name

_log = structlog.get_logger(__name__)


def no_such_battle() -> RefusalError:
    return RefusalError("not_found", "There is no battle with this id.")


class Lobby:
    """Live battles are in memory, and ended ones are told from the store. Its methods raise `RefusalError`."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._bus = Bus()
        self._live: dict[str, Match] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, store: Store, limits: Limits) -> AsyncIterator[Self]:
        if count := await store.end_unfinished("interrupted"):
            _log.warning("ended the battles that the last run left unfinished", count=count)
        lobby = cls(store, limits)
        try:
            yield lobby
        finally:
            for task in lobby._tasks:
                task.cancel()
            await asyncio.gather(*lobby._tasks, return_exceptions=True)

    @property
    def live_battles(self) -> int:
        return len(self._live)

    def check_store(self) -> None:
        if self._store.fault is not None:
            raise RefusalError("unavailable", f"The server cannot write to its database: {self._store.fault}.")

    async def create(self, order: NewBattle) -> tuple[str, list[str | None]]:
        """The new battle's id, and each seat's invitation token."""
        try:
            format_id = get_format(order.format).id
        except UnknownFormatError as error:
            raise RefusalError("unknown_format", str(error)) from None
        wanted = (order.p1 or NewSeat(), order.p2 or NewSeat())
        bots = {side: load_bot(seat.agent) for side, seat in enumerate(wanted) if seat.agent is not None}
        first, first_token = await _make_seat(0, wanted[0], format_id)
        second, second_token = await _make_seat(1, wanted[1], format_id)
        self.check_store()
        if len(self._live) >= self._limits.live_battles:
            raise RefusalError("unavailable", f"The server is full, with {len(self._live)} battles. Try again later.")
        match = Match(_new_id(), format_id, (first, second), self._store, self._bus, self._limits)
        self._live[match.id] = match  # Before the commit, so that a stored battle is always live or ended.
        try:
            await match.create()
        except BaseException:
            del self._live[match.id]
            raise
        _log.info("battle created", battle=match.id, format=format_id)
        for side, agent in bots.items():
            match.seat(side, BotLink(match, side, agent, self._limits.bot_seconds))
        task = asyncio.create_task(self._host(match))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return match.id, [first_token, second_token]

    async def join(self, battle_id: str, arrival: Arrival, link: Link) -> Match | None:
        """Seat `link`. If the battle has ended, tell it the story, close it and return `None`."""
        match = self._live.get(battle_id)
        if match is not None:
            self.check_store()
            if await match.join(arrival, link):
                return match
        seats = await self._store.seats(battle_id)
        if seats is None:
            raise no_such_battle()
        is_returning(seats[arrival.side], arrival.token)
        story, result = await self._ended(battle_id)
        link.send(story.joined(arrival.side, arrival.url_for(arrival.token)))
        link.send(story.end(arrival.side, result))
        link.close()
        return None

    async def watch(self, battle_id: str, outbox: Outbox) -> None:
        """Send the story so far, and then each step until the end or `unwatch`."""
        match = self._live.get(battle_id)
        if match is None or not match.watch(outbox):
            story, result = await self._ended(battle_id)
            outbox.send(story.watching())
            outbox.send(story.end(SPECTATOR, result))
            outbox.close()

    def unwatch(self, battle_id: str, outbox: Outbox) -> None:
        self._bus.unsubscribe(battle_id, outbox)

    async def _host(self, match: Match) -> None:
        try:
            await match.run()
        except Exception:
            _log.exception("battle could not be ended", battle=match.id)
        finally:
            del self._live[match.id]

    async def _ended(self, battle_id: str) -> tuple[Story, Result]:
        record = await self._store.record(battle_id)
        if record is None:
            raise no_such_battle()
        return Story.of(record), Result(record.winner, record.reason or "error")


async def _make_seat(side: int, wanted: NewSeat, format_id: str) -> tuple[Seat, str | None]:
    paste = wanted.team if wanted.team and not wanted.team.isspace() else None
    team = deal_team(format_id) if paste is None else await read_team(paste, format_id, f"{SEATS[side]}'s")
    name = clean_name(wanted.name or "") or wanted.agent or f"Player {side + 1}"
    token, invitation_hash = new_token() if wanted.agent is None else (None, None)
    return Seat(SeatRow(name, wanted.agent, invitation_hash), team, team_is_fixed=paste is not None), token


def _new_id() -> str:
    """16 letters and digits, which sort by age."""
    milliseconds = time.time_ns() // 1_000_000
    return base64.b32hexencode(milliseconds.to_bytes(6) + secrets.token_bytes(4)).decode().lower()
