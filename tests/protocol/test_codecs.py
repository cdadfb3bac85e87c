import json
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_protocol.codecs import JSON, MSGPACK, BadFrameError
from arena_protocol.events import TurnStarted
from arena_protocol.frames import BringTeam, Choice, End, Names

END = End("p1", "rules", 3, Names("Красный", "青"), None, [TurnStarted(3)])
both_codecs = pytest.mark.parametrize(("codec", "dumps"), [(JSON, json.dumps), (MSGPACK, msgpack.packb)])
values = st.recursive(
    st.none() | st.integers(-(2**63), 2**63) | st.text(max_size=5) | st.sampled_from(["choice", "team", "end"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "id", "choice", "team", "events"]), inner),
    max_leaves=8,
)


def test_json_is_text_and_messagepack_is_the_same_map():
    assert json.loads(JSON.encode(END)) == msgpack.unpackb(MSGPACK.encode(END))
    assert isinstance(JSON.encode(END), str)


@pytest.mark.parametrize("codec", [JSON, MSGPACK])
def test_frames_come_back_equal(codec):
    assert codec.decode_server(codec.encode(END)) == END
    for frame in (Choice(7, "move surf"), BringTeam("rain")):
        assert codec.decode_client(codec.encode(frame)) == frame


@both_codecs
def test_what_a_later_server_adds_is_skipped(codec, dumps):
    later = json.loads(JSON.encode(END)) | {"rating": 1500}
    later["events"].insert(0, {"type": "terastallize", "side": "p1"})
    assert codec.decode_server(dumps(later)) == END
    assert codec.decode_server(dumps({"type": "chat", "text": "hello"})) is None


@both_codecs
def test_a_known_frame_with_a_bad_event_is_an_error(codec, dumps):
    with pytest.raises(BadFrameError, match="turn"):
        codec.decode_server(dumps(json.loads(JSON.encode(END)) | {"events": [{"type": "turn"}]}))


@pytest.mark.parametrize(
    ("codec", "data", "reason"),
    [
        (JSON, "move surf", "malformed"),
        (JSON, '{"type": "choice", "id": "7", "choice": "x"}', "Expected `int`"),
        (JSON, '{"type": "choice", "id": 7}', "missing required field `choice`"),
        (JSON, '{"type": "team", "team": "\ud800"}', "surrogate"),
        (JSON, b'{"type": "team", "team": "\xff"}', "(?i)utf-?8|unicode"),
        (JSON, '{"a":' + "[" * 60_000, "nested"),
        (MSGPACK, b"\x81\xa1a" + b"\x91" * 60_000, "nested"),
        (MSGPACK, "{}", "binary"),
    ],
    ids=range(8),
)
def test_a_bad_frame_says_why(codec, data, reason):
    with pytest.raises(BadFrameError, match=reason):
        codec.decode_client(data)


@both_codecs
def test_a_frame_may_nest_64_deep_and_no_more(codec, dumps):
    def nested(depth):
        return dumps({"type": "choice", "id": 1, "choice": "x", "note": json.loads("[" * depth + "]" * depth)})

    assert codec.decode_client(nested(63)) == Choice(1, "x")
    with pytest.raises(BadFrameError, match="more than 64 deep"):
        codec.decode_client(nested(64))


@both_codecs
@settings(derandomize=True, deadline=None)
@given(value=values, noise=st.binary(max_size=20))
def test_nothing_raises_another_error(codec, dumps, value, noise):
    for data in (dumps(value), noise):
        with suppress(BadFrameError):
            assert isinstance(codec.decode_client(data), Choice | BringTeam)
        with suppress(BadFrameError):
            codec.decode_server(data)
