"""A whole stored battle as one viewer saw it, for the replay page."""

from typing import Final

from msgspec import Struct

from arena.replay.narration import describe_choosers, describe_fork, describe_result
from arena.replay.playback import PlaybackError, play_back
from arena.replay.record import Record
from arena.scenes.review import Review
from arena.scenes.scene import Line, Scene, lines_of, scene_of
from arena_protocol.frames import Names, Verified

VIEWS: Final = ("all", "p1", "p2")
MAX_STEPS: Final = 5000  # A thousand turns of double pivots take 3,000.


class Shot(Struct, frozen=True):
    scene: Scene
    lines: list[Line]


class Show(Struct, frozen=True):
    id: str
    format: str
    names: Names
    verified: Verified
    result: str
    steps: list[Shot]
    notice: str
    review: Review


def show_of(record: Record, viewer: str, review: Review | None = None) -> Show:
    """Of a battle that has ended. Raises `PlaybackError`."""
    if not 0 < len(record.steps) <= MAX_STEPS:
        raise PlaybackError(f"A replay needs 1 to {MAX_STEPS} steps to be shown, and this has {len(record.steps)}.")
    shots = []
    for step, (events, view) in zip(record.steps, play_back(record, viewer), strict=True):
        chosen_for = [Line(text, "chooser") for text in describe_choosers(step, record.names)]
        shots.append(Shot(scene_of(view), chosen_for + lines_of(events, record.names)))
    result = describe_result(record.winner, record.reason, record.names)
    seen = (review or Review()).seen_by(viewer)
    return Show(record.id, record.format, record.names, record.verified, result, shots, describe_fork(record), seen)
