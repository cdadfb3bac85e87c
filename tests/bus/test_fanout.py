from arena.bus import Bus, Outbox
from arena_protocol.codecs import JSON, MSGPACK
from arena_protocol.frames import Names, Renamed

FRAME = Renamed(Names("Red", "Blue"))


async def test_spectators_of_one_codec_share_one_encoding():
    bus, outboxes = Bus(), [Outbox(codec, 4) for codec in (JSON, MSGPACK, JSON, MSGPACK)]
    for outbox in outboxes:
        bus.subscribe("a", outbox)
    bus.publish("a", FRAME)
    text, packed, same_text, same_packed = [await outbox.take() for outbox in outboxes]
    assert text is same_text and packed is same_packed
    assert JSON.decode_server(text) == MSGPACK.decode_server(packed) == FRAME


async def test_a_frame_reaches_only_its_own_battle_and_an_empty_audience_is_forgotten():
    bus, stays, leaves = Bus(), Outbox(JSON, 4), Outbox(JSON, 4)
    bus.subscribe("a", stays)
    bus.subscribe("b", leaves)
    bus.publish("b", FRAME)
    bus.unsubscribe("b", leaves)
    assert (bus.has_audience("a"), bus.has_audience("b")) == (True, False)
    bus.close("a")
    assert (await stays.take(), bus.has_audience("a")) == (None, False)
