"""The bounds on what a server holds and waits for."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    # Clocks.
    choice_seconds: float = 180
    reserve_seconds: float = 900
    timeouts_in_a_row: int = 3  # and the seat forfeits
    absent_seconds: float = 300  # without a connection to a battle that has started
    waiting_seconds: float = 3600  # for a battle's seats to fill, or for an opponent on the ladder
    transfer_seconds: float = 10  # for an HTTP body or a secret to arrive, or a closing connection's last frames to go

    # Sizes.
    message_bytes: int = 64 * 1024  # of a frame or an HTTP body
    replay_bytes: int = 2 * 2**20  # of a replay file that a page asks to have drawn
    frames_behind: int = 256

    # Numbers at once.
    live_battles: int = 10_000
    waiting_battles: int = 5_000
    ladder_places: int = 5_000
    connections: int = 25_000
    spectators: int = 2_000  # of one battle
    rooms: int = 1_000  # battles that one Showdown connection plays or watches

    # Rates.
    messages_per_second: float = 100  # that the server must refuse or did not ask for, on one connection
    registrations_per_hour: float = 100  # from one address
