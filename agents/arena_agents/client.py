"""Plays one seat of a live battle over a WebSocket."""

import asyncio
import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from websockets import Subprotocol
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from arena.roster import ask
from arena_protocol import Agent, Request
from arena_protocol.codecs import JSON, MSGPACK, SUBPROTOCOL, BadFrameError, Codec
from arena_protocol.frames import BringTeam, Choice, End, Error, Joined, ServerFrame

TRIES: Final = 3
MAX_FRAME_BYTES: Final = 16 * 2**20  # The first request after coming back holds the whole story.

_CODECS: Final = {"json": JSON, "msgpack": MSGPACK}


class PlayError(Exception):
    """The seat could not be played to the end. The text says why, and holds no token."""

    def __init__(self, message: str) -> None:
        super().__init__(re.sub(r"token=[^&\s]+", "token=…", message))


class RefusedError(PlayError):
    """The server refused the seat, the team or a choice. `code` is that of its `error` frame."""

    def __init__(self, error: Error) -> None:
        super().__init__(f"The server refused ({error.code}): {error.message}")
        self.code = error.code


class AgentError(PlayError):
    """The agent raised, which is then the `__cause__`, or gave no legal answer in `TRIES` tries."""


async def play(
    url: str,
    agent: Agent,
    name: str | None = None,
    team: str | None = None,
    codec: Literal["json", "msgpack"] = "json",
    *,
    on_frame: Callable[[ServerFrame], None] | None = None,
) -> End:
    """Take the seat at `url`, an invitation or a `resume_url`, and play until the battle ends.

        end = await play(battle["p1_url"], Heuristic(), name="Misty", team="rain")

    The name is `name`, or else the one in the URL, or else the agent's own. `team` is a paste or a library team's name.
    `on_frame` sees each frame from the server, such as `Joined` with its `resume_url`. Raises `PlayError`.
    """
    if codec not in _CODECS:
        raise PlayError(f"Unknown codec {codec!r}. The codecs are: {', '.join(_CODECS)}.")
    async with await _connect(_seat_url(url, agent, name, team), _CODECS[codec]) as socket:
        return await _play_seat(socket, _CODECS[codec], agent, team, on_frame)


def _seat_url(url: str, agent: Agent, name: str | None, team: str | None) -> str:
    try:
        parts = urlsplit(url.strip())
        is_seat = parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0 and parts.path.endswith("/play")
    except ValueError:
        is_seat = False
    if not is_seat:
        raise PlayError("That is not a seat's URL. Use a p1_url or p2_url: ws://HOST/api/battles/ID/play?slot=…")
    query = dict(parse_qsl(parts.query))
    if "token" not in query:
        raise PlayError("The URL has no token. In a shell, put it in quotes, or it ends at the first &.")
    query["name"] = (name or "").strip() or query.get("name", "").strip() or agent.name
    if team is not None:
        query["team"] = "own"
    elif query.get("team") == "own":
        raise PlayError("The URL says team=own, but no team was given.")
    return parts._replace(query=urlencode(query, errors="replace"), fragment="").geturl()


async def _connect(url: str, codec: Codec) -> ClientConnection:
    parts = urlsplit(url)
    server = parts.netloc.rpartition("@")[2]
    try:
        return await connect(
            url,
            subprotocols=[Subprotocol(SUBPROTOCOL)] if codec is MSGPACK else None,
            proxy=None if _is_loopback(parts.hostname or "") else True,
            compression=None,
            max_size=MAX_FRAME_BYTES,
        )
    except InvalidStatus as error:
        raise PlayError(f"{server} refused the connection with HTTP {error.response.status_code}.") from None
    except (OSError, ValueError, WebSocketException) as error:
        raise PlayError(f"Cannot reach an arena at {server}: {error}") from None


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


async def _play_seat(
    socket: ClientConnection,
    codec: Codec,
    agent: Agent,
    team: str | None,
    on_frame: Callable[[ServerFrame], None] | None,
) -> End:
    closed = asyncio.create_task(socket.wait_closed())
    while True:
        frame = await _receive(socket, codec)
        if on_frame is not None and frame is not None:
            on_frame(frame)
        reply: BringTeam | Choice | None = None
        match frame:
            case End():
                return frame
            case Error() if frame.fatal or frame.code != "stale_request":
                raise RefusedError(frame)
            case Joined(needs_team=True) if team is not None:
                reply = BringTeam(team)
            case Request():
                reply = await _answer_unless_closed(agent, frame, closed)
        if reply is not None:
            with suppress(ConnectionClosed):  # The frames still to be read say why.
                await socket.send(codec.encode(reply))


async def _receive(socket: ClientConnection, codec: Codec) -> ServerFrame | None:
    try:
        return codec.decode_server(await socket.recv())
    except ConnectionClosed as error:
        raise PlayError(f"The connection closed before the battle ended: {error}") from None
    except BadFrameError as error:
        raise PlayError(f"The server sent something unreadable. {error}") from None


async def _answer_unless_closed(agent: Agent, request: Request, closed: asyncio.Task[None]) -> Choice | None:
    thinking = asyncio.create_task(_answer(agent, request))
    try:
        await asyncio.wait((thinking, closed), return_when=asyncio.FIRST_COMPLETED)
        return thinking.result() if thinking.done() else None
    finally:
        thinking.cancel()


async def _answer(agent: Agent, request: Request) -> Choice:
    legal = tuple(request.legal)  # The agent may change the list.
    for _ in range(TRIES):
        try:
            answer = await ask(agent, request)
        except Exception as error:
            raise AgentError(f"{agent.name} raised {error!r} on turn {request.turn}.") from error
        if answer in legal:
            return Choice(request.id, answer)
    raise AgentError(
        f"{agent.name} gave no legal answer in {TRIES} tries on turn {request.turn}. "
        f"Its last was {answer!r:.80}; the legal choices are: {', '.join(legal)}."
    )
