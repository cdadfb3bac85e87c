"""The HTTP endpoints."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Final

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from arena.gateway.urls import Urls
from arena.match import Limits, Lobby, RefusalError
from arena.match.lobby import no_such_battle
from arena.replay.files import encode_replay
from arena.store import Store
from arena_protocol.api import ApiError, BattleList, CreatedBattle, ErrorCode, Health, NewBattle

_STATUS: Final[dict[ErrorCode, int]] = {"not_found": 404, "no_replay": 409, "too_large": 413, "unavailable": 503}


class _Page(msgspec.Struct):
    limit: Annotated[int, msgspec.Meta(ge=1, le=200)] = 50
    before: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z]+\Z")] | None = None


class Api:
    def __init__(self, lobby: Lobby, store: Store, urls: Urls, limits: Limits) -> None:
        self._lobby = lobby
        self._store = store
        self._urls = urls
        self._limits = limits

    def routes(self) -> list[Route]:
        return [
            Route("/healthz", self._health),
            Route("/api/battles", self._create, methods=["POST"]),
            Route("/api/battles", self._list),
            Route("/api/battles/{id}", self._summary),
            Route("/api/battles/{id}/replay", self._replay),
        ]

    async def _health(self, request: Request) -> Response:
        self._lobby.check_store()
        return _json(Health("ok", self._lobby.live_battles))

    async def _create(self, request: Request) -> Response:
        battle_id, tokens = await self._lobby.create(_parse_order(await self._read_body(request)))
        p1_url, p2_url = (
            token and self._urls.seat(request, battle_id, side, token) for side, token in enumerate(tokens)
        )
        return _json(CreatedBattle(battle_id, p1_url, p2_url, self._urls.watch(request, battle_id)), 201)

    async def _list(self, request: Request) -> Response:
        try:
            page = msgspec.convert(dict(request.query_params), _Page, strict=False)
        except msgspec.ValidationError as error:
            raise RefusalError("bad_request", f"Bad query: {error}") from None
        found = await self._store.summaries(page.limit + 1, page.before)
        return _json(BattleList(found[: page.limit], found[-2].id if len(found) > page.limit else None))

    async def _summary(self, request: Request) -> Response:
        summary = await self._store.summary(request.path_params["id"])
        if summary is None:
            raise no_such_battle()
        return _json(summary)

    async def _replay(self, request: Request) -> Response:
        record = await self._store.record(request.path_params["id"])
        if record is None:
            raise no_such_battle()
        if not record.reason:
            raise RefusalError("no_replay", "This battle has not ended, and its replay would reveal both teams.")
        if len(record.steps) < 2:  # Or one could see a brought team without playing against it.
            raise RefusalError("no_replay", "This battle ended before its first turn, so it has no replay.")
        return Response(
            await asyncio.to_thread(encode_replay, record),
            media_type="application/octet-stream",
            headers={"Content-Disposition": f'attachment; filename="{record.id}.replay"'},
        )

    async def _read_body(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.transfer_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._limits.message_bytes:
                        raise RefusalError("too_large", f"A body may have {self._limits.message_bytes} bytes at most.")
        except (TimeoutError, ClientDisconnect):
            raise RefusalError("bad_request", "The whole body did not arrive in time.") from None
        return bytes(body)


def _parse_order(body: bytes) -> NewBattle:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig").strip() or "{}", type=NewBattle)
    except (msgspec.DecodeError, UnicodeError) as error:
        example = '{"format": "kanto", "p1": {"name": "Red", "team": "rain"}, "p2": {"agent": "heuristic"}}'
        raise RefusalError("bad_request", f"{str(error)[:200]}. Send UTF-8 JSON such as {example}.") from None


async def answer_error(request: Request, error: Exception) -> Response:
    """Every failure has the same JSON body. An unexpected one is logged by uvicorn, and tells the client nothing."""
    if isinstance(error, RefusalError):
        return _json(ApiError(error.code, str(error)), _STATUS.get(error.code, 400))
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "bad_request"
        message = f"{error.detail}. POST to /api/battles to make a battle; its URLs are for WebSockets."
        return _json(ApiError(code, message), error.status_code, error.headers)
    return _json(ApiError("internal", "The server failed. Its log says why."), 500)


def _json(body: msgspec.Struct, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", **(headers or {})}
    return Response(msgspec.json.encode(body), status, headers, "application/json")
