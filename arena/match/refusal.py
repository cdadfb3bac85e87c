"""How the server says no."""

from arena.store import Store
from arena_protocol.api import ErrorCode
from arena_protocol.frames import Error


class RefusalError(Exception):
    """Its message is sent to the client, so it holds nothing secret."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code

    def frame(self, *, fatal: bool) -> Error:
        return Error(self.code, str(self), fatal)


def server_fault() -> RefusalError:
    """For an unexpected exception, whose own text could hold anything."""
    return RefusalError("internal", "The server failed. Its log says why.")


def check_writable(store: Store) -> None:
    if store.fault is not None:
        raise RefusalError("unavailable", f"The server cannot write to its database: {store.fault}.")
