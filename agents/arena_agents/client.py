"""Plays one seat of a live battle, over as many connections as it takes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from typing import Final, Literal
from urllib.parse import SplitResult, parse_qsl, urlencode

from msgspec.structs import replace

from arena.remote.addresses import split_url
from arena.remote.errors import RefusedError, RemoteError
from arena.remote.formats import learn_format
from arena.remote.line import Dialer, Line, Patience
from arena.remote.news import News
from arena.roster import finish
from arena_agents.mind import Mind
from arena_protocol import Agent, Request
from arena_protocol.accounts import ACCOUNT_VERSION, Account
from arena_protocol.codecs import JSON, MSGPACK, Codec
from arena_protocol.frames import BringTeam, End, Error, Joined, Queued, ServerFrame

PlayError = RemoteError
CodecName = Literal["json", "msgpack"]
OnFrame = Callable[[ServerFrame], None]
OnAccount = Callable[[Account], None]

_CODECS: Final = {"json": JSON, "msgpack": MSGPACK}


async def play(
    url: str,
    agent: Agent,
    name: str | None = None,
    team: str | None = None,
    codec: CodecName = "json",
    *,
    secret: str | None = None,
    patience: Patience | None = None,
    on_frame: OnFrame | None = None,
    on_lost: Callable[[str], None] | None = None,
    on_account: OnAccount | None = None,
) -> End:
    """Take the seat at `url`, an invitation or a `resume_url`, and play until the battle ends.

        end = await play(battle["p1_url"], Heuristic(), name="Misty", team="rain")

    The name is `name`, or else the one in the URL, or else the handle whose `secret` is given, or else the agent's own.
    `team` is a paste or a library team's name. `on_frame` sees each frame as the server sent it, and `on_lost` is told
    why before each reconnection. The result's `events` are those that the agent has not seen. However play ends, the
    agent's `finish` is called, and then `on_account` if it had the seat. Raises `PlayError`.
    """
    sitting = None
    try:
        entry = entry_url(seat_url(url), agent, name, team, secret)
        async with aclosing(Line(Dialer(codec_named(codec), patience, on_lost), entry, secret)) as line:
            sitting = Sitting(line, agent, team, on_frame)
            return await sitting.play()
    finally:
        await see_off(agent, sitting, on_account)


async def see_off(agent: Agent, sitting: "Sitting | None", on_account: OnAccount | None) -> None:
    """An error in `finish` is only logged: it must hide neither a result nor the error that ended play."""
    joined, end = (None, None) if sitting is None else (sitting.joined, sitting.end)
    try:
        await finish(agent, end)
    except Exception:
        logging.getLogger(__name__).exception("%s raised in finish().", agent.name)
    finally:
        if joined is not None and on_account is not None:
            name, winner = getattr((end or joined).names, joined.seat), None if end is None else end.winner
            profile, decisions = agent.profile(), list(agent.decisions)
            on_account(Account(ACCOUNT_VERSION, joined.battle, joined.seat, name, winner, profile, decisions))


def seat_url(url: str) -> SplitResult:
    """Raises `PlayError` unless it has a seat's path and a token."""
    parts = split_url(url)
    if parts is None or not parts.path.endswith("/play"):
        raise PlayError(
            "That is not a seat's URL. Use a p1_url or p2_url, ws://HOST/api/battles/ID/play?slot=…, "
            "or a server's address with --ladder."
        )
    if "token" not in dict(parse_qsl(parts.query)):
        raise PlayError("The URL has no token. In a shell, put it in quotes, or it ends at the first &.")
    return parts


def codec_named(name: str) -> Codec:
    if name not in _CODECS:
        raise PlayError(f"Unknown codec {name!r}. The codecs are: {', '.join(_CODECS)}.")
    return _CODECS[name]


def entry_url(parts: SplitResult, agent: Agent, name: str | None, team: str | None, secret: str | None) -> str:
    """A seat's URL or the ladder's, with who is coming and whether they bring a team."""
    query = dict(parse_qsl(parts.query))
    if "secret" in query:
        raise PlayError("A secret must not be in a URL, where logs would keep it. Put it in ARENA_SECRET.")
    in_url = query.pop("name", "").strip()
    if name := (name or "").strip() or in_url or (agent.name if secret is None else None):
        query["name"] = name
    if team is not None:
        query["team"] = "own"
    elif query.get("team") == "own":
        raise PlayError("The URL says team=own, but no team was given.")
    return parts._replace(query=urlencode(query, errors="replace")).geturl()


class Sitting:
    """One agent's one battle, on a line to a seat or to the ladder. `joined` is None until it has the seat."""

    def __init__(self, line: Line, agent: Agent, team: str | None, on_frame: OnFrame | None) -> None:
        self.joined: Joined | None = None
        self.end: End | None = None
        self.line = line
        self._team = team
        self._on_frame = on_frame
        self._mind = Mind(agent, line.send)
        self._news = News()

    async def play(self) -> End:
        listening = asyncio.create_task(self._listen())
        try:
            await asyncio.wait((listening, self._mind.failure), return_when=asyncio.FIRST_COMPLETED)
            if listening.done():
                return listening.result()
            raise self._mind.failure.result()
        finally:
            listening.cancel()
            await self._mind.rest()

    async def _listen(self) -> End:
        while True:
            frame = await self.line.receive()
            if isinstance(frame, Joined | Request | End):
                self._mind.unseen += self._news.of(frame)
            if isinstance(frame, Joined):
                self.joined = frame
                self.line.come_back_by(frame.resume_url)
            if self._on_frame is not None:
                self._on_frame(frame)
            match frame:
                case Request():
                    await learn_format(self.line.server, frame.view.format)
                    await self._mind.consider(frame)
                case End():
                    self._mind.drop_thought()
                    self.end = replace(frame, events=self._mind.unseen)
                    return self.end
                case Joined(needs_team=True) | Queued(needs_team=True):
                    if self._team is None:
                        raise PlayError("The seat waits for its occupant's own team, but no team was given.")
                    await self.line.send(BringTeam(self._team))
                case Error() if frame.code != "stale_request":
                    raise RefusedError(frame.code, frame.message)
