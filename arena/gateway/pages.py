"""The browser pages, and what only they ask for. Nothing under /web is a public interface."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Final, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from arena.engine.formats import FORMATS
from arena.engine.records import SPECIES
from arena.engine.teams import TeamError, check_team, library
from arena.gateway.messages import json_response, parse_body, parse_query, read_body
from arena.gateway.replays import shareable_record
from arena.match import Limits, RefusalError
from arena.match.orders import known_format
from arena.replay.files import ReplayFileError, decode_replay
from arena.replay.playback import PlaybackError
from arena.replay.record import Record
from arena.roster import seatable_agents
from arena.scenes.offline import WEB, replay_page
from arena.scenes.review import Review, Reviewer
from arena.scenes.show import show_of
from arena.store import Store

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS: Final = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_SCORES_FACTOR: Final = 2  # Scores are not compressed, so they may be this much larger than a replay may.
_MEDIA_TYPES: Final = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Viewer(msgspec.Struct):
    view: Literal["all", "p1", "p2"] = "all"


class _Upload(_Viewer):
    """The body is a replay file and, from byte `scores_at`, its scores file."""

    scores_at: Annotated[int, msgspec.Meta(ge=0)] | None = None


class _Paste(msgspec.Struct):
    format: str
    team: str


class Pages:
    def __init__(self, store: Store, limits: Limits, reviewer: Reviewer | None = None) -> None:
        self._review = reviewer or (lambda record, scores: Review())
        self._store = store
        self._limits = limits
        self._files = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in _MEDIA_TYPES}
        self._drawing = asyncio.Lock()  # One replay at a time, so that they cannot crowd out live battles.

    def routes(self) -> list[Route]:
        return [
            Route("/", self._file),
            Route("/web/options", self._options),
            Route("/web/team-check", self._check_team, methods=["POST"]),
            Route("/web/show", self._show_file, methods=["POST"]),
            Route("/web/battles/{id}/show", self._show_stored),
            Route("/web/battles/{id}/page", self._offline_page),
            Route("/web/{name:path}", self._file),
        ]

    async def _file(self, request: Request) -> Response:
        path = self._files.get(request.path_params.get("name", "index.html"))
        if path is None:
            raise RefusalError("not_found", "There is no such file. The pages start at /.")
        return FileResponse(path, headers=_HEADERS, media_type=_MEDIA_TYPES[path.suffix])

    async def _options(self, request: Request) -> Response:
        formats = [
            {"id": it.id, "about": it.description, "generated": it.generated, "teams": _teams(it.id)}
            for it in FORMATS.values()
        ]
        sizes = {"replay_bytes": self._limits.replay_bytes, "scores_bytes": _SCORES_FACTOR * self._limits.replay_bytes}
        return json_response({"formats": formats, "agents": seatable_agents(), **sizes})

    async def _check_team(self, request: Request) -> Response:
        paste = parse_body(await read_body(request, self._limits), _Paste, '{"format": "kanto", "team": "…"}')
        try:
            await asyncio.to_thread(check_team, paste.team, known_format(paste.format))
        except TeamError as error:
            return json_response({"problems": [{"line": it.line, "message": it.message} for it in error.problems]})
        return json_response({"problems": []})

    async def _show_file(self, request: Request) -> Response:
        upload, most = parse_query(request, _Upload), self._limits.replay_bytes
        if (cut := upload.scores_at) is not None and cut <= most:
            most = cut + _SCORES_FACTOR * most
        data = await read_body(request, self._limits, most)
        scores = b"" if cut is None else data[cut:]
        return await self._draw(lambda: self._show(decode_replay(data[:cut]), upload.view, scores))

    async def _show_stored(self, request: Request) -> Response:
        view = parse_query(request, _Viewer).view
        record = await shareable_record(self._store, request.path_params["id"])
        return await self._draw(lambda: self._show(record, view, None))

    async def _offline_page(self, request: Request) -> Response:
        record = await shareable_record(self._store, request.path_params["id"])
        headers = {"Content-Disposition": f'attachment; filename="{record.id}.html"'}
        return await self._draw(
            lambda: Response(replay_page(record, self._review(record, None)), headers=headers, media_type="text/html")
        )

    def _show(self, record: Record, view: str, scores: bytes | None) -> Response:
        return json_response(show_of(record, view, self._review(record, scores)))

    async def _draw(self, make: Callable[[], Response]) -> Response:
        async with self._drawing:
            try:
                return await asyncio.to_thread(make)
            except (ReplayFileError, PlaybackError) as error:
                raise RefusalError("bad_request", str(error)) from None


def _teams(format_id: str) -> list[dict[str, object]]:
    return [
        {"name": name, "members": [(SPECIES[it.species].name, SPECIES[it.species].types) for it in team.sets]}
        for name, team in library(format_id).items()
    ]
