"""URLs as users give them, and what may be sent to them."""

import ipaddress
import re
from typing import Final
from urllib.parse import SplitResult, urlsplit

from arena.remote.errors import RemoteError

_SOCKET_SCHEMES: Final = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_SECRET: Final = re.compile(r"[!-~]{1,1000}")


def split_url(url: str) -> SplitResult | None:
    """The parts of an http or WebSocket URL, with the scheme `ws` or `wss`. None for any other text."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in _SOCKET_SCHEMES and parts.hostname and parts.port != 0:
            return parts._replace(scheme=_SOCKET_SCHEMES[parts.scheme], fragment="")
    except ValueError:
        pass
    return None


def socket_address(server: str) -> str:
    """A server's address as a WebSocket URL, ready for a path. Raises `RemoteError`."""
    parts = split_url(server)
    if parts is None or parts.query or "/api/battles/" in parts.path:
        raise RemoteError("That is not a server's address. Give one like http://127.0.0.1:8000.")
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/api/ladder")).geturl()


def http_address(server: str) -> str:
    return "http" + socket_address(server).removeprefix("ws")


def host_of(url: str) -> str:
    """The host and port, which are safe to show."""
    return urlsplit(url).netloc.rpartition("@")[2]


def is_local(url: str) -> bool:
    """Whether it leads to this machine, which no proxy could reach for us."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def authorization(url: str, secret: str | None) -> dict[str, str]:
    """The headers that show a handle's secret to `url`. Raises `RemoteError`, whose text never holds the secret."""
    if secret is None:
        return {}
    if not _SECRET.fullmatch(secret.strip()):
        raise RemoteError("That is not a secret: it must be the one word that `arena register` printed.")
    if urlsplit(url).username is not None:
        raise RemoteError("A URL with a user and password cannot be used with a secret: they need the same header.")
    return {"Authorization": f"Bearer {secret.strip()}"}
