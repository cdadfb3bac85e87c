"""Frames to WebSocket messages and back: JSON text by default, MessagePack under `SUBPROTOCOL`."""

from collections.abc import Callable
from itertools import chain
from types import ModuleType
from typing import Any, Final, TypeVar, get_args

import msgspec

from arena_protocol.events import Event
from arena_protocol.frames import ClientFrame, Frame, ServerFrame

SUBPROTOCOL: Final = "arena.v1.msgpack"
MAX_NESTING: Final = 64  # of the arrays and objects in a client's frame

_CONTAINERS: Final = (dict, list)
_SERVER_TYPES: Final = tuple(frame.__struct_config__.tag for frame in get_args(ServerFrame))
_EVENT_TYPES: Final = tuple(event.__struct_config__.tag for event in get_args(Event))

_Decoded = TypeVar("_Decoded")


class BadFrameError(ValueError):
    """A message that is not a frame. The text says why."""


class Codec:
    """One encoding of the frames: `JSON` or `MSGPACK`."""

    def __init__(self, name: str, library: ModuleType, *, binary: bool) -> None:
        self.name = name
        self.binary = binary
        self.encode_bytes: Callable[[Frame], bytes] = library.Encoder().encode
        self._decode_client: Callable[[Any], ClientFrame] = library.Decoder(ClientFrame).decode
        self._decode_server: Callable[[Any], ServerFrame] = library.Decoder(ServerFrame).decode
        self._decode_untyped: Callable[[Any], Any] = library.Decoder().decode

    def encode(self, frame: Frame) -> str | bytes:
        """Text or bytes, as the message must be sent. `encode_bytes` leaves text in UTF-8."""
        data = self.encode_bytes(frame)
        return data if self.binary else data.decode()

    def decode_client(self, data: str | bytes) -> ClientFrame:
        """Read what a client sent. Raises `BadFrameError`."""
        return self._read(self._decode_shallow, data)

    def decode_server(self, data: str | bytes) -> ServerFrame | None:
        """Read what a server sent, less what a later version added: an unknown frame is `None`.

        Raises `BadFrameError`.
        """
        return self._read(self._decode_known, data)

    def _read(self, decode: Callable[[Any], _Decoded], data: str | bytes) -> _Decoded:
        if self.binary and isinstance(data, str):
            raise BadFrameError(f"Under the subprotocol {SUBPROTOCOL}, frames are binary messages, not text.")
        try:
            return decode(data)
        except RecursionError:
            raise BadFrameError(f"The frame is nested more than {MAX_NESTING} deep.") from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise BadFrameError(f"Not a valid {self.name} frame: {str(error)[:200]}") from None

    def _decode_shallow(self, data: str | bytes) -> ClientFrame:
        frame = self._decode_client(data)
        # A level takes a byte at least, so a usual choice is too short to need a second reading.
        if len(data) > MAX_NESTING and _is_too_deep(self._decode_untyped(data)):
            raise RecursionError
        return frame

    def _decode_known(self, data: str | bytes) -> ServerFrame | None:
        try:
            return self._decode_server(data)
        except msgspec.ValidationError:
            frame = self._decode_untyped(data)
        if _has_unknown_type(frame, _SERVER_TYPES):
            return None
        if isinstance(frame, dict) and isinstance(frame.get("events"), list):
            frame["events"] = [event for event in frame["events"] if not _has_unknown_type(event, _EVENT_TYPES)]
        known: ServerFrame = msgspec.convert(frame, ServerFrame)
        return known


def _is_too_deep(frame: object) -> bool:
    level: list[Any] = [frame]
    for _ in range(MAX_NESTING):
        items = chain.from_iterable(outer.values() if isinstance(outer, dict) else outer for outer in level)
        if not (level := [item for item in items if type(item) in _CONTAINERS]):
            return False
    return True


def _has_unknown_type(item: object, known: tuple[str, ...]) -> bool:
    return isinstance(item, dict) and isinstance(item.get("type"), str) and item["type"] not in known


JSON: Final = Codec("JSON", msgspec.json, binary=False)
MSGPACK: Final = Codec("MessagePack", msgspec.msgpack, binary=True)
