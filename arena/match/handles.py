"""Names that can be owned."""

import time
from collections import Counter
from typing import Final

from msgspec import Struct

from arena.match.limits import Limits
from arena.match.refusal import RefusalError
from arena.match.tokens import hash_token, new_token
from arena.players import is_placeholder, name_key
from arena.roster import installed_agents
from arena.store import Store
from arena_protocol.api import Handle
from arena_protocol.names import clean_name

_SECRET_PREFIX: Final = "arena_"  # so that a secret scanner, or a person, can tell what it is
_HOUR: Final = 3600


class Identity(Struct, frozen=True):
    """Who an arrival says it is. `refusal` is why it may not take that name, which matters only if it would."""

    name: str = ""
    verified: bool = False
    refusal: RefusalError | None = None


def _bad_secret() -> RefusalError:
    return RefusalError("bad_secret", "This is no handle's secret. If the secret was rotated, use the new one.")


class Handles:
    """Its methods raise `RefusalError`."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._hour = 0
        self._registrations: Counter[str] = Counter()

    async def register(self, wanted: str, address: str) -> Handle:
        name = clean_name(wanted)
        if not name or is_placeholder(name):
            raise RefusalError("bad_name", "A handle needs a visible name, and not a placeholder such as Player 1.")
        if name_key(name) in map(name_key, installed_agents()):
            raise RefusalError("name_taken", f"{name!r} is the name of a built-in bot. Choose another.")
        self._count_registration(address)
        secret, secret_hash = new_token(_SECRET_PREFIX)
        if not await self._store.claim_handle(name, secret_hash):
            raise RefusalError("name_taken", f"{name!r}, or a name that looks like it, is claimed. Choose another.")
        return Handle(name, secret)

    async def rotate(self, old_secret: str) -> Handle:
        secret, secret_hash = new_token(_SECRET_PREFIX)
        name = await self._store.rotate_secret(hash_token(old_secret), secret_hash)
        if name is None:
            raise _bad_secret()
        return Handle(name, secret)

    async def identify(self, declared: str, secret: str | None) -> Identity:
        name = clean_name(declared)
        if secret is None:
            if name and await self._store.is_claimed(name):
                why = f"{name!r} is a claimed handle. Send its secret, or use another name."
                return Identity(name, refusal=RefusalError("name_taken", why))
            return Identity(name)
        handle = await self._store.handle_with_secret(hash_token(secret))
        if handle is None:
            return Identity(name, refusal=_bad_secret())
        if name and name_key(name) != name_key(handle):
            why = f"This is the secret of {handle!r}, not of {name!r}. Use that name, or none."
            return Identity(name, refusal=RefusalError("bad_secret", why))
        return Identity(handle, verified=True)

    def _count_registration(self, address: str) -> None:
        hour, seconds = divmod(int(time.time()), _HOUR)
        if hour != self._hour:
            self._hour, self._registrations = hour, Counter()
        if self._registrations[address] >= self._limits.registrations_per_hour:
            most, minutes = self._limits.registrations_per_hour, (_HOUR - seconds) // 60 + 1
            raise RefusalError("rate_limited", f"An address may register {most:g} times an hour. Wait {minutes} min.")
        self._registrations[address] += 1
