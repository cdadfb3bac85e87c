from arena.bus import Outbox
from arena_protocol.codecs import JSON
from arena_protocol.frames import Error


def test_what_was_held_before_the_close_is_delivered_and_then_the_refusal():
    outbox, refusal, writes = Outbox(JSON, capacity=2), Error("replaced", "Gone.", fatal=True), []
    outbox.notify = lambda: writes.append(outbox.take())
    outbox.hold(b"one")
    outbox.hold(b"two")
    outbox.close(refusal)
    outbox.send(refusal)
    assert (writes, outbox.take()) == ([[b"one", b"two", JSON.encode_bytes(refusal)]], [])


def test_a_reader_that_falls_behind_is_told_so_and_its_backlog_is_freed():
    outbox = Outbox(JSON, capacity=2)
    for _ in range(100):
        outbox.hold(b"news")
    (message,) = outbox.take()
    assert (JSON.decode_server(message).code, outbox.closed.is_set()) == ("too_slow", True)
