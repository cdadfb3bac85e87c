import asyncio
import json
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, asynccontextmanager, closing
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from tests.serving import PATIENCE, connected, create_battle, finish, http, running_server, seated

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


@asynccontextmanager
async def tcp(server, data=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server).port)
    with closing(writer):
        writer.write(data)
        yield reader


async def all_of(reader):
    return await asyncio.wait_for(reader.read(), PATIENCE)


async def test_idle_connections_and_sockets_count_and_one_too_many_is_told_why(tmp_path):
    async with running_server(tmp_path / "arena.db", connections=2) as server:
        url = (await create_battle(server))["watch_url"]
        async with connected(url), tcp(server):
            response = await http("GET", f"{server}/healthz")
            assert (response.status_code, response.json()["code"]) == (503, "unavailable")
            with pytest.raises(InvalidStatus, match="503"):
                async with connected(url):
                    pass
        assert (await http("GET", f"{server}/healthz")).status_code == 200


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (b"", []),
        (HEALTH[:-2], [b"408"]),
        (HEALTH + HEALTH[:-2], [b"200", b"408"]),
        (b"GET /" + b"x" * 20_000, [b"400"]),
    ],
    ids=["nothing", "half a request", "half a second request", "endless"],
)
async def test_a_request_that_never_finishes_is_closed(tmp_path, sent, statuses):
    async with running_server(tmp_path / "arena.db", transfer_seconds=0.2) as server, tcp(server, sent) as reader:
        assert [response[:3] for response in (await all_of(reader)).split(b"HTTP/1.1 ")[1:]] == statuses


async def test_the_deadline_for_a_request_does_not_cut_off_a_socket(tmp_path):
    async with (
        running_server(tmp_path / "arena.db", transfer_seconds=0.2) as server,
        connected((await create_battle(server))["watch_url"]) as fan,
        tcp(server) as idle,
    ):
        await all_of(idle)
        await asyncio.wait_for(await fan.socket.ping(), PATIENCE)


@pytest.mark.skipif(sys.platform == "win32", reason="has no limit on open files")
async def test_the_file_limit_is_raised_and_a_crowd_past_it_stops_no_battle(tmp_path):
    script = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (64, 300)); from arena.cli import main; main()"
    command = sys.executable, "-c", script, "serve", "--port", "0", "--db", tmp_path / "arena.db"
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
    try:
        server = re.search(r"http://\S+", (await process.stdout.readline()).decode())[0]
        assert "arena_connections_allowed 108.0" in (await http("GET", f"{server}/metrics")).text
        battle = await create_battle(server, p2={"agent": "random"})
        async with seated(battle["p1_url"]) as red, AsyncExitStack() as crowd:
            for _ in range(400):
                last = await crowd.enter_async_context(tcp(server))
            assert b"full, with 108 connections" in await all_of(last)
            assert (await red.play_out())["reason"] == "rules"
    finally:
        process.terminate()
        status, _, log = await finish(process)
    assert (status, {json.loads(line)["level"] for line in log.splitlines()}) == (0, {"info"})
