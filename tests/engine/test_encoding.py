import contextlib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine import (
    EVERYTHING,
    SPECTATOR,
    CorruptStateError,
    decode,
    decode_events,
    decode_setup,
    encode,
    encode_events,
    encode_setup,
    legal,
    resolve,
    view,
)
from tests.engine.duel import duel
from tests.engine.games import random_game

STATE, EVENTS = list(random_game(3))[15]


def test_a_turn_paused_for_u_turn_goes_on_from_its_bytes():
    paused = duel("Mew: U-turn; Snorlax: Rest", "Onix: Tackle").play().state
    restored = decode(encode(paused))
    after, events = resolve(restored, legal(restored, 0)[0], None)
    assert [event.move for event in events if hasattr(event, "move")] == ["tackle"]
    assert encode(after) == encode(resolve(paused, legal(paused, 0)[0], None)[0])


def test_things_are_named_by_id():
    data = encode(duel("Mew @ Leftovers: Rain Dance", "Onix: Stealth Rock").play().state)
    assert all(name in data for name in (b"leftovers", b"raindance", b"stealthrock", b"onix"))


def test_events_survive_encoding():
    assert decode_events(encode_events(EVENTS)) == EVENTS


def test_a_newer_format_is_named_as_that():
    setup = msgspec.msgpack.decode(encode_setup(STATE))
    with pytest.raises(CorruptStateError, match="format version 2, which needs a newer"):
        decode_setup(msgspec.msgpack.encode([2, *setup[1:]]))


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.integers(0, len(encode(STATE)) - 1), st.integers(0, 255))
def test_damaged_bytes_are_refused_or_give_a_state_that_can_be_shown(index, byte):
    data = bytearray(encode(STATE))
    data[index] = byte
    with contextlib.suppress(CorruptStateError):
        state = decode(bytes(data))
        assert all(view(state, viewer).p1.active.species for viewer in (0, 1, SPECTATOR, EVERYTHING))


@pytest.mark.parametrize("data", [b"", b"\x00", encode(STATE)[:-1], b"\x91" * 100_000])
def test_other_bytes_are_refused(data):
    with pytest.raises(CorruptStateError):
        decode(data)
