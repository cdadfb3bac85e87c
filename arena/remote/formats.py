"""Learning the rules of a format that a server's operator has added."""

import asyncio
from contextlib import suppress
from urllib.parse import quote

from arena.remote.errors import RemoteError

_known: set[str] = set()


async def learn_format(server: str, format_id: str) -> None:
    """Afterwards `get_format` finds it, unless the server does not tell: many agents play without it."""
    if format_id not in _known:
        with suppress(RemoteError):
            await asyncio.to_thread(_fetch, server, format_id)
            _known.add(format_id)


def _fetch(server: str, format_id: str) -> None:
    from arena.engine.formats import FORMATS, Format, add_format

    if format_id not in FORMATS:
        from arena.remote.calls import call

        rules = call(server, "GET", f"/api/formats/{quote(format_id, safe='')}", Format)
        if rules.id == format_id:
            add_format(rules)
