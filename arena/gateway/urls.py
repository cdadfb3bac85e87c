"""The absolute URLs that the server hands out."""

import re
from typing import Final
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from arena_protocol import SEATS

_LOOPBACK_HOST: Final = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE | re.ASCII)
_PUBLIC_URL: Final = re.compile(r"(http|ws)s?://[^\s/?#@]+(/[^\s?#]*)?")


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Urls:
    """A URL with a token must lead to this server, whatever a request's `Host` header claims.

    Raises `ValueError` for a bad `public_url`.
    """

    def __init__(self, public_url: str | None) -> None:
        if public_url is not None and not (_PUBLIC_URL.fullmatch(public_url) and urlsplit(public_url).port != 0):
            raise ValueError(public_url)
        self._public = public_url and re.sub("^http", "ws", public_url).rstrip("/")

    def watch(self, connection: HTTPConnection, battle_id: str) -> str:
        return f"{self._base(connection)}/api/battles/{battle_id}/watch"

    def seat(self, connection: HTTPConnection, battle_id: str, side: int, token: str) -> str:
        return f"{self._base(connection)}/api/battles/{battle_id}/play?slot={SEATS[side]}&token={token}"

    def _base(self, connection: HTTPConnection) -> str:
        if self._public:
            return self._public
        # A loopback name leads nowhere but to the caller's own machine, and keeps a forwarded port working.
        host = connection.headers.get("host", "")
        return f"ws://{host if _LOOPBACK_HOST.fullmatch(host) else authority(*connection.scope['server'])}"
