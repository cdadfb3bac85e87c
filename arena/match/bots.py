"""A built-in bot in a seat."""

import asyncio
import secrets

import structlog

from arena.match.alarm import Alarm
from arena.match.match import Match
from arena.match.refusal import RefusalError
from arena.roster import UnknownAgentError, ask, installed_agents, load_agent
from arena.store import Result
from arena_protocol import SEATS, Agent, Request
from arena_protocol.frames import Error, Frame

_log = structlog.get_logger(__name__)


def load_bot(name: str) -> Agent:
    """Only by bare name: an agent's options could run a program, or spend the operator's money or CPU."""
    if name not in installed_agents():
        raise RefusalError(
            "unknown_agent", f"Unknown agent {name[:40]!r}. The agents are: {', '.join(installed_agents())}."
        )
    try:
        return load_agent(name, secrets.randbits(64), installed_only=True)
    except UnknownAgentError as error:
        raise RefusalError("unknown_agent", f"The agent {name!r} cannot be seated here. {error}") from None


class BotLink:
    """The bot gets the same requests as any client. If it raises, answers illegally or stalls, it forfeits."""

    def __init__(self, match: Match, side: int, agent: Agent, seconds: float) -> None:
        self._match = match
        self._side = side
        self._agent = agent
        self._seconds = seconds
        self._requests: asyncio.Queue[Request] = asyncio.Queue(maxsize=1)
        self._alarm = Alarm(lambda: self._forfeit(TimeoutError(f"No answer in {seconds:g} s.")))
        self._playing = asyncio.create_task(self._play())

    def send(self, frame: Frame) -> None:
        if isinstance(frame, Request):
            self._requests.put_nowait(frame)

    def close(self, refusal: Error | None = None) -> None:
        self._playing.cancel()
        self._alarm.close()

    async def _play(self) -> None:
        try:
            while True:
                request = await self._requests.get()
                self._alarm.set(self._seconds)
                answer = await ask(self._agent, request)
                self._alarm.clear()
                self._match.choose(self._side, self, request.id, answer)
        except (Exception, SystemExit) as error:
            self._forfeit(error)

    def _forfeit(self, cause: BaseException) -> None:
        _log.error("bot failed", battle=self._match.id, seat=SEATS[self._side], exc_info=cause)
        self._match.stop(Result(SEATS[1 - self._side], "forfeit"))
