"""`/metrics`, and the figures in it that are the gateway's own."""

import asyncio
from collections.abc import Sized

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from arena.gateway.api import answer_error
from arena.metrics import CONNECTIONS, CONNECTIONS_ALLOWED, REFUSALS, STORE_FAULT
from arena.store import Store
from arena_protocol.api import ApiError


def metrics_route(store: Store, connections: Sized, allowed: int) -> Route:
    async def report(request: Request) -> Response:
        CONNECTIONS.set(len(connections))
        CONNECTIONS_ALLOWED.set(allowed)
        STORE_FAULT.set(store.fault is not None)
        # In a thread, as the process's figures include a count of its open files.
        return Response(await asyncio.to_thread(generate_latest), media_type=CONTENT_TYPE_LATEST)

    return Route("/metrics", report)


async def answer_and_count(request: Request, error: Exception) -> Response:
    response = await answer_error(request, error)
    REFUSALS.labels(msgspec.json.decode(response.body, type=ApiError).code).inc()
    return response
