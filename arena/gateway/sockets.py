"""The WebSocket endpoints: a seat, and a spectator."""

from functools import partial

from starlette.routing import WebSocketRoute

from arena.gateway.connection import Connection, Endpoint
from arena.gateway.urls import Urls
from arena.match import Arrival, Limits, Lobby, RefusalError
from arena_protocol import SEATS
from arena_protocol.frames import Choice, ClientFrame


class Sockets:
    def __init__(self, lobby: Lobby, urls: Urls, limits: Limits) -> None:
        self._lobby = lobby
        self._urls = urls
        self._limits = limits

    def routes(self) -> list[WebSocketRoute]:
        return [
            WebSocketRoute("/api/battles/{id}/play", Endpoint(self._play, self._limits)),
            WebSocketRoute("/api/battles/{id}/watch", Endpoint(self._watch, self._limits)),
            WebSocketRoute("/{rest:path}", Endpoint(_refuse_path, self._limits)),
        ]

    async def _play(self, connection: Connection) -> None:
        arrival, outbox = self._arrival(connection), connection.outbox
        match = await self._lobby.join(connection.path_params["id"], arrival, outbox)
        if match is None:
            return

        async def handle(frame: ClientFrame) -> None:
            if isinstance(frame, Choice):
                match.choose(arrival.side, outbox, frame.id, frame.choice)
            else:
                await match.bring_team(arrival.side, outbox, frame.team)

        try:
            await connection.listen(handle)
        finally:
            match.leave(arrival.side, outbox)

    async def _watch(self, connection: Connection) -> None:
        battle_id = connection.path_params["id"]
        try:
            await self._lobby.watch(battle_id, connection.outbox)
            await connection.listen(_refuse_frame)
        finally:
            self._lobby.unwatch(battle_id, connection.outbox)

    def _arrival(self, connection: Connection) -> Arrival:
        query = connection.query_params
        if query.get("slot") not in SEATS:
            raise RefusalError("bad_request", "The URL needs slot=p1 or slot=p2.")
        if not query.get("token"):
            raise RefusalError("bad_token", "The URL has no token. In a shell, put it in quotes.")
        if query.get("team", "own") != "own":
            raise RefusalError("bad_request", "To bring a team, join with team=own and then send it in a team frame.")
        side = SEATS.index(query["slot"])
        url_for = partial(self._urls.seat, connection, connection.path_params["id"], side)
        return Arrival(side, query["token"], url_for, query.get("name", ""), "team" in query)


async def _refuse_path(connection: Connection) -> None:
    raise RefusalError("not_found", "There is no WebSocket here. Use a URL that POST /api/battles gave.")


async def _refuse_frame(frame: ClientFrame) -> None:
    raise RefusalError("bad_frame", "A spectator sends no frames.")
