"""The subprotocol of our own pages: each frame of the public protocol, redrawn. It is no public interface."""

from typing import Final

import msgspec

from arena.replay.narration import describe_result
from arena.scenes.buttons import heading, move_buttons, switch_buttons
from arena.scenes.scene import lines_of, scene_of
from arena_protocol.codecs import Codec
from arena_protocol.frames import End, Frame, Joined, Request, Update, Watching

PAGE_SUBPROTOCOL: Final = "arena.page"


def _redraw(frame: Frame) -> object:
    """A page follows each step by `update`, so the events that `request` and `end` repeat are left out."""
    if not isinstance(frame, Joined | Watching | Update | Request | End):
        return frame
    fields = {"type": frame.__struct_config__.tag, **msgspec.structs.asdict(frame)}
    del fields["view"], fields["events"]
    if isinstance(frame, Request):
        tera = {"tera_type": frame.view.me.active.tera_type, "tera_moves": move_buttons(frame, tera=True)}
        return (
            fields | tera | {"heading": heading(frame), "moves": move_buttons(frame), "switches": switch_buttons(frame)}
        )
    if isinstance(frame, End):
        return fields | {"result": describe_result(frame.winner, frame.reason, frame.names)}
    return fields | {"scene": frame.view and scene_of(frame.view), "lines": lines_of(frame.events, frame.names)}


PAGE: Final = Codec("JSON", msgspec.json, binary=False)
PAGE.encode_bytes = lambda frame: msgspec.json.encode(_redraw(frame))
