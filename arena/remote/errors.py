"""Why a server could not be used."""

import re

import msgspec

from arena_protocol.api import ApiError


class RemoteError(Exception):
    """The work could not be done on the server. The text is for the user, and holds no token."""

    def __init__(self, message: str) -> None:
        super().__init__(re.sub(r"token=[^&\s]+", "token=…", message))


class GoneError(RemoteError):
    """The server was lost, and did not come back in time."""


class RefusedError(RemoteError):
    """The server said no, and asking again would not help. `code` is that of its refusal."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"The server refused ({code}): {message}")
        self.code = code


def http_refusal(host: str, status: int, body: bytes | bytearray) -> RemoteError:
    try:
        refusal = msgspec.json.decode(body, type=ApiError)
    except (msgspec.DecodeError, UnicodeError):
        advice = " Redirects are not followed: give the server's own address." if 300 <= status < 400 else ""
        return RemoteError(f"{host} refused with HTTP {status}.{advice}")
    return RefusedError(refusal.code, refusal.message)
