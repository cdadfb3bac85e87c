"""Steps and ended battles as stored bytes.

A step's body is the MessagePack array `[number, choices, choosers, events, position]`. An archive is one byte of
version and a Zstandard frame, with a checksum, of the MessagePack array `[setup, bodies]`, the bodies joined into one.
"""

import sys
from typing import Final

import msgpack
import msgspec

from arena.replay.record import UNREADABLE_STEP, Step

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_VERSION: Final = b"\x01"
_OPTIONS: Final[dict[int, int]] = {
    zstd.CompressionParameter.compression_level: 3,
    zstd.CompressionParameter.checksum_flag: 1,
}
_MAX_BYTES: Final = 64 * 2**20  # unpacked; a battle of 1,000 turns has about 1 MiB


def encode_step(number: int, step: Step) -> bytes:
    return msgspec.msgpack.encode((number, step.choices, step.choosers, step.events, step.position))


def decode_steps(bodies: bytes) -> list[Step]:
    """The steps in `bodies`, which are joined in any order. Damage ends them with `UNREADABLE_STEP`."""
    unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=len(bodies))
    unpacker.feed(bodies)
    numbered = []
    try:
        while unpacker.tell() < len(bodies):
            number, choices, choosers, events, position = unpacker.unpack()
            numbered.append((int(number), Step(choices, choosers, events, position)))
        damage = []
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        damage = [UNREADABLE_STEP]
    return [step for _, step in sorted(numbered, key=lambda pair: pair[0])] + damage


def pack(setup: bytes, bodies: bytes) -> bytes:
    return _VERSION + zstd.compress(msgspec.msgpack.encode((setup, bodies)), options=_OPTIONS)


def unpack(archive: bytes) -> tuple[bytes, list[Step]]:
    """The set-up and the steps. A damaged archive has only `UNREADABLE_STEP`."""
    decompressor = zstd.ZstdDecompressor()
    try:
        contents = decompressor.decompress(archive[1:], _MAX_BYTES)
        setup, bodies = msgspec.msgpack.decode(contents, type=tuple[bytes, bytes])
    except (zstd.ZstdError, msgspec.DecodeError):
        return b"", [UNREADABLE_STEP]
    if not (archive.startswith(_VERSION) and decompressor.eof):
        return b"", [UNREADABLE_STEP]
    return setup, decode_steps(bodies)
