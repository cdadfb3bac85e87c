"""A stored battle as the log that Showdown's replay tools read."""

from typing import Final

from arena.replay.playback import PlaybackError, play_back
from arena.replay.record import Record
from arena.showdown.log import BattleLog

LOG_OPENING: Final = "|j|☆".encode()


def replay_log(record: Record) -> bytes:
    """What a spectator saw, as in Showdown's own replays. Raises `PlaybackError`."""
    if record.secrecy:
        raise PlaybackError(f"{record.secrecy}, so it cannot be exported.")
    log = None
    lines: list[str] = []
    for events, view in play_back(record, "spectator"):
        if log is None:
            log = BattleLog(view, record.names)
            lines += (*log.arrivals(), *log.heading())
        lines += ("|", *log.tell(events))
    if log is None:
        raise PlaybackError("This battle never started, so it has no log.")
    return "\n".join((*lines, "|", *log.ending(record.winner, record.reason), "")).encode()
