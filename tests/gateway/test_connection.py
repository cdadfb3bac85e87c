import msgpack

from arena_protocol.codecs import SUBPROTOCOL
from tests.serving import connected, create_battle, refusal_at, seated

BOT = {"agent": "random"}


async def test_a_malformed_frame_says_why_and_the_battle_goes_on(server):
    battle = await create_battle(server, p2=BOT)
    async with seated(battle["p1_url"]) as red:
        request = await red.read("request")
        for message, code, reason in [
            ("", "bad_frame", "truncated"),
            ("move surf", "bad_frame", "malformed"),
            (b"\xff\x00", "bad_frame", "JSON"),
            ('{"type": "dance"}', "bad_frame", "dance"),
            ('{"type": "choice", "id": 1}', "bad_frame", "`choice`"),
            ('{"type": "choice", "id": 1%s, "choice": ""}' % ("0" * 9000), "bad_frame", "range"),
            ('{"x":' + "[" * 60_000, "bad_frame", "nested"),
        ]:
            await red.socket.send(message)
            error = await red.read("error")
            assert (error["code"], error["fatal"], reason in error["message"]) == (code, False, True), error
        await red.answer(request)
        assert (await red.play_out())["reason"] == "rules"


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
