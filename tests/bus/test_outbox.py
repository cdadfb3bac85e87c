import asyncio

from arena.bus import Outbox
from arena_protocol.codecs import JSON
from arena_protocol.frames import Error


async def drain(outbox):
    messages = []
    while (message := await outbox.take()) is not None:
        messages.append(message)
    return messages


async def test_what_was_put_before_the_close_is_delivered_and_then_the_refusal():
    outbox, refusal = Outbox(JSON, capacity=2), Error("replaced", "Gone.", fatal=True)
    reading = asyncio.create_task(drain(outbox))
    await asyncio.sleep(0)
    outbox.put("one")
    outbox.put("two")
    outbox.close(refusal)
    outbox.put("late")
    assert await reading == ["one", "two", JSON.encode(refusal)]


async def test_a_reader_that_falls_behind_is_told_so_and_its_backlog_is_freed():
    outbox = Outbox(JSON, capacity=2)
    for number in range(100):
        outbox.put(str(number))
    (message,) = await drain(outbox)
    assert (JSON.decode_server(message).code, outbox.closed.is_set()) == ("too_slow", True)
