"""A real server on a free loopback port, and the least that a client needs to talk to it."""

import asyncio
import json
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager

import httpx
import pytest
from websockets.asyncio.client import connect

from arena.gateway import serving
from arena.match import Limits

PATIENCE = 20  # seconds


@asynccontextmanager
async def running_server(db_path, *, port=0, operator_key=None, **limits):
    """`async with running_server(path) as base_url:`. Keywords override fields of `Limits`."""
    async with serving(str(db_path), port=port, limits=Limits(**limits), operator_key=operator_key) as base_url:
        yield base_url


@pytest.fixture
async def server(tmp_path):
    async with running_server(tmp_path / "arena.db") as base_url:
        yield base_url


@asynccontextmanager
async def python_process(*arguments, **options):
    """Python in a process of its own, which does not outlive the block."""
    command = (sys.executable, *map(str, arguments))
    process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE, **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


def arena_process(*arguments):
    return python_process("-c", "from arena.cli import main; main()", *arguments)


async def finish(process):
    """Its exit status, output and error output."""
    out, err = await asyncio.wait_for(process.communicate(), PATIENCE)
    return process.returncode, out.decode(), err.decode()


async def arena(*arguments):
    async with arena_process(*arguments) as process:
        return await finish(process)


@asynccontextmanager
async def server_process(db_path, *arguments):
    """`arena serve` and its address."""
    async with arena_process("serve", "--port", 0, "--db", db_path, *arguments) as process:
        line = await asyncio.wait_for(process.stdout.readline(), PATIENCE)
        yield process, re.search(r"http://\S+", line.decode())[0]


async def http(method, url, **options):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=PATIENCE) as client:
        return await client.request(method, url, **options)


async def create_battle(base_url, **body):
    response = await http("POST", f"{base_url}/api/battles", json=body)
    assert response.status_code == 201, response.text
    return response.json()


async def summary(base_url, battle):
    return (await http("GET", f"{base_url}/api/battles/{battle['id']}")).json()


async def register(base_url, name):
    """The options that connect with the new handle's secret."""
    response = await http("POST", f"{base_url}/api/handles", json={"name": name})
    assert response.status_code == 201, response.text
    return bearing(response.json()["secret"])


def bearing(secret):
    return {"additional_headers": {"Authorization": f"Bearer {secret}"}}


async def leaderboard(base_url):
    """Each table as {name: row}."""
    board = (await http("GET", f"{base_url}/api/leaderboard")).json()
    return {kind: {row["name"]: row for row in board[kind]} for kind in ("verified", "unverified")}


class Client:
    """Speaks JSON as the wire spec says, with none of our own client code. `frames` is all that it has read."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []

    async def send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def read(self, *types):
        """The next frame other than `names`, which must be of one of `types`."""
        while True:
            frame = json.loads(await asyncio.wait_for(self.socket.recv(), PATIENCE))
            self.frames.append(frame)
            if frame["type"] != "names" or "names" in types:
                assert frame["type"] in types, frame
                return frame

    async def answer(self, request):
        await self.send(type="choice", id=request["id"], choice=request["legal"][request["id"] % len(request["legal"])])

    async def play_out(self):
        while (frame := await self.read("request", "update", "end"))["type"] != "end":
            if frame["type"] == "request":
                await self.answer(frame)
        return frame

    async def refusal(self):
        """The code of a fatal error, once the server has closed the connection."""
        error = await self.read("error")
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
        assert (error["fatal"], self.socket.close_code, self.socket.close_reason) == (True, 1008, error["code"])
        return error["code"]

    def events(self):
        return [event for frame in self.frames for event in frame.get("events", ())]


@asynccontextmanager
async def connected(url, **options):
    async with connect(url, proxy=None, max_size=None, **{"max_queue": None, **options}) as socket:
        yield Client(socket)


@asynccontextmanager
async def seated(url, **options):
    """A client that has read `joined`, which it keeps as `.joined`."""
    async with connected(url, **options) as client:
        client.joined = await client.read("joined")
        yield client


async def refusal_at(url, **options):
    async with connected(url, **options) as client:
        return await client.refusal()
