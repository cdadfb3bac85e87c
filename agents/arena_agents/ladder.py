"""Plays a number of games on a server's ladder."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import aclosing
from random import Random
from typing import Final, Literal
from urllib.parse import urlencode, urlsplit

from msgspec import Struct

from arena.remote.addresses import socket_address
from arena.remote.errors import GoneError
from arena.remote.line import Dialer, Line, Patience
from arena_agents.client import CodecName, OnAccount, OnFrame, PlayError, Sitting, codec_named, entry_url, see_off
from arena_agents.mind import AgentError, agent_error
from arena_protocol import Agent, BudgetError
from arena_protocol.frames import End, Joined, Resign

FAILURES_IN_A_ROW: Final = 5  # and no more games begin, since a broken bot would lose them all

Outcome = Literal["won", "lost", "drawn", "unfinished", "failed"]


class Game(Struct, frozen=True):
    """One game, numbered from 1, with the seed of its agent. It has an `end` or else an `error`.

    `joined` is None only if the agent could not be made.
    """

    number: int
    seed: int
    joined: Joined | None
    end: End | None = None
    error: PlayError | None = None

    @property
    def outcome(self) -> Outcome:
        if self.end is None or self.joined is None:
            return "failed"
        if self.end.winner is None:
            return "unfinished"
        return "drawn" if self.end.winner == "draw" else "won" if self.end.winner == self.joined.seat else "lost"


async def play_ladder(
    server: str,
    make_agent: Callable[[int], Agent],
    games: int = 1,
    concurrency: int = 1,
    *,
    format: str = "kanto",
    name: str | None = None,
    team: str | None = None,
    codec: CodecName = "json",
    secret: str | None = None,
    seed: int | None = None,
    patience: Patience | None = None,
    on_game: Callable[[Game], None] | None = None,
    on_frame: OnFrame | None = None,
    on_lost: Callable[[str], None] | None = None,
    on_account: OnAccount | None = None,
) -> Counter[Outcome]:
    """Play `games` games at the server's address, `concurrency` at a time, and count their outcomes.

        tally = await play_ladder("http://127.0.0.1:8000", Heuristic, games=20, concurrency=4)

    `make_agent` is called for each game, with a seed drawn from `seed` and the game's number. `on_game` sees each as it
    ends. A game that fails or is cancelled is resigned. If the ladder refuses or is gone, an agent's budget is spent,
    or `FAILURES_IN_A_ROW` games fail, those under way are played out and then `PlayError` is raised. The other
    arguments are as for `play`.
    """
    if games < 0 or concurrency < 1:
        raise ValueError("games must be at least 0, and concurrency at least 1.")
    parts = urlsplit(f"{socket_address(server)}/api/ladder?{urlencode({'format': format}, errors='replace')}")
    dialer = Dialer(codec_named(codec), patience, on_lost)

    def sit(agent: Agent) -> Sitting:
        return Sitting(Line(dialer, entry_url(parts, agent, name, team, secret), secret), agent, team, on_frame)

    run = _Run(games, secrets.randbits(64) if seed is None else seed, make_agent, sit, on_game, on_account)
    return await run.play(min(games, concurrency))


class _Run:
    def __init__(
        self,
        games: int,
        seed: int,
        make_agent: Callable[[int], Agent],
        sit: Callable[[Agent], Sitting],
        on_game: Callable[[Game], None] | None,
        on_account: OnAccount | None,
    ) -> None:
        self._games = games
        self._seed = seed
        self._make_agent = make_agent
        self._sit = sit
        self._on_game = on_game
        self._on_account = on_account
        self._numbers = iter(range(1, games + 1))
        self._tally: Counter[Outcome] = Counter()
        self._failures_in_a_row = 0
        self._sittings: dict[asyncio.Task[None] | None, Sitting] = {}  # each worker's latest
        self._stopped_by: Exception | None = None

    async def play(self, workers: int) -> Counter[Outcome]:
        async with asyncio.TaskGroup() as tasks:
            for _ in range(workers):
                tasks.create_task(self._work())
        if self._stopped_by is not None:
            raise self._stopped_by
        return self._tally

    async def _work(self) -> None:
        try:
            while self._stopped_by is None and (number := next(self._numbers, None)):
                if game := await self._play_game(number):
                    self._record(game)
        except Exception as error:
            self._stopped_by = self._stopped_by or error
            for worker, sitting in self._sittings.items():
                if sitting.joined is None and worker is not None and worker is not asyncio.current_task():
                    worker.cancel()

    async def _play_game(self, number: int) -> Game | None:
        """None if the run stopped before the game began."""
        seed = Random(f"{self._seed}:{number}").getrandbits(63)
        try:
            agent = self._make_agent(seed)
        except Exception as cause:
            if number == 1:
                raise
            failure = cause if isinstance(cause, AgentError) else agent_error("The agent", cause, "while loading")
            return Game(number, seed, None, error=failure)
        sitting = None
        try:
            while self._stopped_by is None:
                sitting = self._sittings[asyncio.current_task()] = self._sit(agent)
                end = await _play_or_resign(sitting)
                if end.turn > 0 or end.winner is not None:  # Or else the opponent never came, and the agent is unused.
                    return Game(number, seed, sitting.joined, end)
            return None
        except PlayError as error:
            if sitting is None or sitting.joined is None:
                raise
            return Game(number, seed, sitting.joined, error=error)
        finally:
            await see_off(agent, sitting, self._on_account)

    def _record(self, game: Game) -> None:
        self._tally[game.outcome] += 1
        self._failures_in_a_row = 0 if game.error is None else self._failures_in_a_row + 1
        if self._on_game is not None:
            self._on_game(game)
        if isinstance(game.error, GoneError | BudgetError):
            raise game.error
        if self._failures_in_a_row >= FAILURES_IN_A_ROW and self._tally.total() < self._games:
            raise PlayError(f"Stopped after {FAILURES_IN_A_ROW} failed games in a row.")


async def _play_or_resign(sitting: Sitting) -> End:
    async with aclosing(sitting.line) as line:
        try:
            return await sitting.play()
        except BaseException:
            if sitting.joined is not None:  # No one can take over the seat, so the opponent would wait for nothing.
                await line.send(Resign())
            raise
