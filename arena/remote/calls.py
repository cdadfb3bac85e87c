"""Calls to a server's HTTP API."""

from collections.abc import Mapping
from functools import cache
from typing import Final, TypeVar, cast

import httpx
import msgspec

from arena.remote.addresses import authorization, host_of, http_address, is_local
from arena.remote.errors import RemoteError, http_refusal

_TIMEOUT_SECONDS: Final = 30

_Answer = TypeVar("_Answer")


@cache
def _client(*, trust_env: bool) -> httpx.Client:
    """Making one loads the certificates, which takes longer than a call. No connection is kept, as it may go stale."""
    return httpx.Client(timeout=_TIMEOUT_SECONDS, trust_env=trust_env, limits=httpx.Limits(max_keepalive_connections=0))


def call(
    server: str,
    method: str,
    path: str,
    answer: type[_Answer],
    *,
    query: Mapping[str, str | int | None] | None = None,
    body: msgspec.Struct | None = None,
    secret: str | None = None,
) -> _Answer:
    """One request, less the parts of `query` that are None. No redirect is followed. Raises `RemoteError`.

    The `answer` is read as JSON, unless it is `bytes`.
    """
    url = http_address(server) + path
    try:
        response = _client(trust_env=not is_local(url)).request(
            method,
            url,
            params={key: value for key, value in (query or {}).items() if value is not None},
            json=msgspec.to_builtins(body),
            headers=authorization(url, secret),
        )
    except UnicodeError:
        raise RemoteError("The address or an option is not valid text.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise RemoteError(f"Cannot reach an arena at {host_of(url)}: {error}") from None
    if not response.is_success:
        raise http_refusal(host_of(url), response.status_code, response.content)
    if answer is bytes:
        return cast(_Answer, response.content)
    try:
        return msgspec.json.decode(response.content, type=answer)
    except (msgspec.DecodeError, UnicodeError):
        raise RemoteError(f"{host_of(url)} does not answer as an arena does.") from None
