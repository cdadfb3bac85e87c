"""A built-in bot in a seat."""

import asyncio

import structlog

from arena.match.match import Match
from arena.match.refusal import RefusalError
from arena.roster import UnknownAgentError, ask, installed_agents, load_agent
from arena.store import Result
from arena_protocol import SEATS, Agent, Request
from arena_protocol.frames import Choice, Error, Frame

_log = structlog.get_logger(__name__)


def load_bot(name: str, seed: int) -> Agent:
    """Only by bare name: an agent's options could run a program, or spend the operator's money or CPU."""
    if name not in installed_agents():
        raise RefusalError(
            "unknown_agent", f"Unknown agent {name[:40]!r}. The agents are: {', '.join(installed_agents())}."
        )
    try:
        return load_agent(name, seed, installed_only=True)
    except UnknownAgentError as error:
        raise RefusalError("unknown_agent", f"The agent {name!r} cannot be seated here. {error}") from None


class BotLink:
    """The bot gets the same requests and clock as any client. If it raises or answers illegally, it forfeits."""

    def __init__(self, match: Match, side: int, agent: Agent) -> None:
        self._match = match
        self._side = side
        self._agent = agent
        self._requests: asyncio.Queue[Request] = asyncio.Queue()  # Short: a bot that falls behind times out.
        self._playing = asyncio.create_task(self._play())

    def send(self, frame: Frame) -> None:
        if isinstance(frame, Request):
            self._requests.put_nowait(frame)

    def close(self, refusal: Error | None = None) -> None:
        self._playing.cancel()

    async def _play(self) -> None:
        try:
            while True:
                await self._answer(await self._requests.get())
        except (Exception, SystemExit) as error:
            _log.error("bot failed", battle=self._match.id, seat=SEATS[self._side], exc_info=error)
            self._match.stop(Result(SEATS[1 - self._side], "forfeit"))

    async def _answer(self, request: Request) -> None:
        try:
            await self._match.handle(self._side, self, Choice(request.id, await ask(self._agent, request)))
        except RefusalError as refusal:
            if refusal.code != "stale_request":
                raise
