"""The WebSocket, and the login server that goes with it."""

from functools import partial
from itertools import count
from urllib.parse import parse_qsl

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from arena.gateway.connection import Connection, Endpoint
from arena.gateway.messages import read_body
from arena.gateway.showdown.accounts import REFUSED, Accounts
from arena.gateway.showdown.channel import POPUPS, Channel
from arena.gateway.showdown.matchmaking import Matchmaking
from arena.gateway.showdown.pacer import Pacer
from arena.gateway.showdown.session import Session
from arena.gateway.showdown.user import User
from arena.match import Limits, Lobby, RefusalError


class Showdown:
    def __init__(self, lobby: Lobby, limits: Limits) -> None:
        self._lobby = lobby
        self._limits = limits
        self._accounts = Accounts(lobby)
        self._matchmaking = Matchmaking(lobby, self._accounts, limits)
        self._pacer = Pacer()
        self._guests = count(1)

    def routes(self) -> list[BaseRoute]:
        return [
            WebSocketRoute("/showdown/websocket", Endpoint(self._serve, self._limits, POPUPS)),
            Route("/showdown/login", self._log_in, methods=["POST"]),
        ]

    async def _serve(self, connection: Connection) -> None:
        address = connection.client.host if connection.client else ""
        user = User(Channel(connection.outbox), address, self._lobby, self._limits, self._accounts.remember)
        pace = partial(self._pacer.pace, connection.socket)
        session = Session(user, self._lobby, self._accounts, self._matchmaking, pace)
        self._accounts.connect(user)
        connection.socket.intercept = session.take_choice
        try:
            user.channel.send(f"|updateuser| Guest {next(self._guests)}|0|1|{{}}")
            user.channel.send(f"|challstr|4|{user.challstr}")
            while (message := await connection.socket.receive()) is not None:
                await session.take(message)
        finally:
            self._matchmaking.disconnect(user)
            self._accounts.disconnect(user)
            user.leave_all()

    async def _log_in(self, request: Request) -> Response:
        """The password is a handle's secret. Clients read no status, so a refusal travels in the assertion."""
        form = dict(parse_qsl((await read_body(request, self._limits)).decode(errors="replace")))
        try:
            assertion = await self._accounts.vouch(
                form.get("name", ""), form.get("pass", "").strip(), form.get("challstr", "")
            )
        except RefusalError as refusal:
            assertion = f"{REFUSED}{refusal}"
        answer = {"actionsuccess": not assertion.startswith(REFUSED), "assertion": assertion}
        return Response(b"]" + msgspec.json.encode(answer), 200, {"Cache-Control": "no-store"}, "text/plain")
