"""A built-in bot in a seat."""

import asyncio
from typing import Final

import structlog

from arena.match.match import Match
from arena.match.refusal import RefusalError
from arena.roster import UnknownAgentError, ask, choice_frame, finish, load_agent, seatable_agents
from arena.store import Result
from arena_protocol import RESIGN, SEATS, Agent, Request
from arena_protocol.frames import End, Error, Frame, Resign

_FINISHING_SECONDS: Final = 5

_log = structlog.get_logger(__name__)


def check_bot(name: str) -> None:
    """Only a bare name will do: an agent's options could run a program, or spend the operator's money or CPU."""
    if name not in seatable_agents():
        raise RefusalError(
            "unknown_agent", f"Unknown agent {name[:40]!r}. The agents are: {', '.join(seatable_agents())}."
        )


class BotLink:
    """The bot gets the same requests and clock as any client. If it raises or answers illegally, it forfeits."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._requests: asyncio.Queue[Request] = asyncio.Queue()  # Short: a bot that falls behind times out.
        self._playing: asyncio.Task[None] | None = None
        self._end: End | None = None
        self._closed = asyncio.Event()

    def sit(self, match: Match, side: int) -> None:
        self._playing = asyncio.create_task(self._play(match, side))
        match.seat(side, self)

    def send(self, frame: Frame) -> None:
        if isinstance(frame, Request):
            self._requests.put_nowait(frame)
        elif isinstance(frame, End):
            self._end = frame

    def close(self, refusal: Error | None = None) -> None:
        if self._playing is not None:
            self._playing.cancel()
        self._closed.set()

    async def finish_when_closed(self) -> None:
        await self._closed.wait()
        try:
            if self._playing is not None:
                await asyncio.wait([self._playing], timeout=_FINISHING_SECONDS)
            async with asyncio.timeout(_FINISHING_SECONDS):
                await finish(self._agent, self._end)
        except Exception:
            _log.exception("bot failed to finish", agent=self._agent.name)

    async def _play(self, match: Match, side: int) -> None:
        try:
            while True:
                await self._answer(match, side, await self._requests.get())
        except (Exception, SystemExit) as error:
            _log.error("bot failed", battle=match.id, seat=SEATS[side], exc_info=error)
            match.stop(Result(SEATS[1 - side], "forfeit"))

    async def _answer(self, match: Match, side: int, request: Request) -> None:
        answer = await ask(self._agent, request)
        try:
            await match.handle(side, self, Resign() if answer == RESIGN else choice_frame(request, answer))
        except RefusalError as refusal:
            if refusal.code != "stale_request":
                raise


class Crew:
    """A server's bots. Each is finished once, however its battle ends, and even if it never gets its seat."""

    def __init__(self) -> None:
        self._hired: dict[asyncio.Task[None], BotLink] = {}

    def hire(self, seeds: dict[int, tuple[str, int]]) -> dict[int, BotLink]:
        """A bot for each side's name and seed. The caller seats each or closes it. Raises `RefusalError`."""
        links: dict[int, BotLink] = {}
        try:
            for side, (name, seed) in seeds.items():
                links[side] = BotLink(_load(name, seed))
                task = asyncio.create_task(links[side].finish_when_closed())
                self._hired[task] = links[side]
                task.add_done_callback(self._hired.pop)
        except BaseException:
            dismiss(links)
            raise
        return links

    async def close(self) -> None:
        for link in self._hired.values():
            link.close()
        await asyncio.gather(*self._hired, return_exceptions=True)


def dismiss(links: dict[int, BotLink]) -> None:
    for link in links.values():
        link.close()


def _load(name: str, seed: int) -> Agent:
    check_bot(name)
    try:
        return load_agent(name, seed, installed_only=True)
    except UnknownAgentError as error:
        raise RefusalError("unknown_agent", f"The agent {name!r} cannot be seated here. {error}") from None
