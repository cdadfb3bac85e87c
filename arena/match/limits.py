"""The bounds on what a server holds and waits for."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    live_battles: int = 10_000
    message_bytes: int = 64 * 1024  # of a frame or an HTTP body
    frames_behind: int = 256
    idle_seconds: float = 24 * 3600  # for a battle's next step
    bot_seconds: float = 300  # for one choice of a built-in bot
    transfer_seconds: float = 10  # for an HTTP body to arrive, or a closing connection to take its last frames
