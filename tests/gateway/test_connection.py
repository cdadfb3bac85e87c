import asyncio
import contextlib

import msgpack
from websockets.exceptions import ConnectionClosed

from arena_protocol.codecs import SUBPROTOCOL
from tests.serving import PATIENCE, connected, create_battle, refusal_at, running_server, seated

BOT = {"agent": "random"}


async def test_a_malformed_frame_says_why_and_the_battle_goes_on(server):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        request = await red.read("request")
        for message, code, reason in [
            ("", "bad_frame", "truncated"),
            ("move surf", "bad_frame", "malformed"),
            (b"\xff\x00", "bad_frame", "JSON"),
            ('{"type": "resign"}', "bad_frame", "resign"),
            ('{"type": "choice", "id": 1}', "bad_frame", "`choice`"),
            ('{"type": "choice", "id": 1%s, "choice": ""}' % ("0" * 9000), "bad_frame", "range"),
            ('{"x":' + "[" * 60_000, "bad_frame", "nested"),
            ("é" * 40_000, "too_large", "65536"),
        ]:
            await red.socket.send(message)
            error = await red.read("error")
            assert (error["code"], error["fatal"], reason in error["message"]) == (code, False, True), error
        await red.answer(request)
        assert (await red.play_out())["reason"] == "rules"


async def test_a_burst_of_bad_frames_gets_an_error_for_each(server):
    async with connected((await create_battle(server))["watch_url"]) as fan:
        await fan.read("watching")
        for _ in range(600):
            await fan.send(type="choice", id=1, choice="switch 2")
        assert {(await fan.read("error"))["message"] for _ in range(600)} == {"A spectator sends no frames."}


async def test_a_huge_frame_closes_the_connection_but_not_the_seat(server):
    async with seated((await create_battle(server, p2=BOT))["p1_url"]) as red:
        request = await red.read("request")
        with contextlib.suppress(ConnectionClosed):
            await red.socket.send("x" * (2**20 + 1))
        await asyncio.wait_for(red.socket.wait_closed(), PATIENCE)
    async with seated(red.joined["resume_url"]) as back:
        assert await back.read("request") == request


async def test_messagepack_is_chosen_by_subprotocol_and_nothing_is_compressed(server):
    battle = await create_battle(server)
    async with connected(battle["p1_url"], subprotocols=["other", SUBPROTOCOL]) as red:
        assert red.socket.subprotocol == SUBPROTOCOL
        assert "Sec-WebSocket-Extensions" not in red.socket.response.headers
        assert msgpack.unpackb(await red.socket.recv())["type"] == "joined"
        await red.socket.send("{}")
        assert msgpack.unpackb(await red.socket.recv())["code"] == "bad_frame"


async def test_an_unknown_battle_or_path_is_an_error_frame_and_then_a_close(server):
    for path in ("/api/battles/nope/watch", "/api/battles/nope/play?slot=p1&token=x", "/elsewhere"):
        assert await refusal_at(server.replace("http", "ws") + path) == "not_found"


async def test_a_client_that_never_reads_is_cut_off(tmp_path, monkeypatch):
    """Its backlog passes the kernel's buffers, so that the server's writes really block."""
    ended, refusals = asyncio.Event(), []

    async def flood(connection):
        try:
            while True:
                connection.outbox.put("x" * 100_000)
                await asyncio.sleep(0)
        finally:
            ended.set()
            refusals.append(connection.outbox.refusal.code)

    monkeypatch.setattr("arena.gateway.sockets._refuse_path", flood)
    async with (
        running_server(tmp_path / "arena.db", frames_behind=8, transfer_seconds=0.05) as server,
        connected(server.replace("http", "ws") + "/flood", max_queue=1) as deaf,
    ):
        await asyncio.wait_for(ended.wait(), PATIENCE)
        deaf.socket.transport.abort()
    assert refusals == ["too_slow"]
