"""Arbitrary frames and orders of events, on real sockets: no traceback, no stuck battle, no harm to others."""

import asyncio
import json
import logging
import tempfile
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import msgpack
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from structlog.testing import capture_logs
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from arena.store import read_records
from arena_protocol.codecs import SUBPROTOCOL
from tests.serving import PATIENCE, create_battle, leaderboard, running_server, seated, summary

CLOCK = {"choice_seconds": 0.04, "reserve_seconds": 0.02}

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=6,
)
near_frames = st.fixed_dictionaries(
    {"type": st.sampled_from(["choice", "team", "identify", "request", "end"]) | values},
    optional={
        "id": st.integers(0, 3) | values,
        "choice": st.just("switch 2") | values,
        "team": values,
        "secret": values,
    },
)
messages = st.one_of(
    (near_frames | values).map(json.dumps),
    (near_frames | values).map(msgpack.packb),
    st.text(max_size=40),
    st.binary(max_size=40),
    st.sampled_from(["[" * 3000, b"\x91" * 3000, b"\xdd\xff\xff\xff\xff", '{"type":"choice","id":1e999}']),
)
actions = st.tuples(
    st.sampled_from([0, 1]),
    st.sampled_from(
        ["invite", "invite", "bring", "resume", "leave", "choose", "choose", "choose", "twice", "wait", "resign"]
    ),
)


@contextmanager
def nothing_logged_as_an_error():
    errors, handler = [], logging.Handler(logging.ERROR)
    handler.emit = errors.append
    logging.getLogger().addHandler(handler)
    try:
        with capture_logs() as ours:
            yield
    finally:
        logging.getLogger().removeHandler(handler)
    assert [record.getMessage() for record in errors] + [it for it in ours if it["log_level"] == "error"] == []


def on_a_server(scenario, **limits):
    """Runs the scenario while a bystander is in the middle of another battle, which must then go on."""

    async def run(db):
        async with (
            running_server(db, **limits) as server,
            seated((await create_battle(server, p2={"agent": "random"}))["p1_url"]) as bystander,
        ):
            request = await bystander.read("request")
            await asyncio.wait_for(scenario(server, db), PATIENCE)
            await bystander.answer(request)
            assert (await bystander.read("request"))["id"] > request["id"]

    with tempfile.TemporaryDirectory() as folder, nothing_logged_as_an_error():
        asyncio.run(run(Path(folder, "arena.db")))


@settings(max_examples=25, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(messages, min_size=8, max_size=25), st.booleans())
def test_any_frames_leave_the_seat_able_to_play(junk, packed):
    encode, decode = (msgpack.packb, msgpack.unpackb) if packed else (json.dumps, json.loads)

    async def scenario(server, _db):
        battle = await create_battle(server, p2={"agent": "random"})
        others = (battle["watch_url"], f"{server.replace('http', 'ws')}/api/ladder?name=Red&team=own")
        async with AsyncExitStack() as stack:
            for url in (*others, battle["p1_url"]):
                socket = connect(url, proxy=None, max_queue=None, subprotocols=[SUBPROTOCOL] if packed else None)
                socket = await stack.enter_async_context(socket)
                for message in junk:
                    await socket.send(message)
            async for data in socket:
                frame = decode(data)
                assert not frame.get("fatal"), frame
                if frame["type"] == "request" and frame["id"] > 3:
                    return
                if frame["type"] == "request":
                    await socket.send(encode({"type": "choice", "id": frame["id"], "choice": frame["legal"][-1]}))
        raise AssertionError("The seat lost its connection.")

    on_a_server(scenario)


class Actor:
    """One seat's occupants, who do as they are told without waiting to see whether it is wise."""

    def __init__(self, invitation, name):
        self.invitation = self.way_back = f"{invitation}&name={name}"
        self.socket = self.request = None
        self.sent = set()
        self.ends = []
        self.readers = []

    async def do(self, action):
        if action in ("invite", "bring", "resume"):
            url = {"invite": self.invitation, "bring": self.invitation + "&team=own", "resume": self.way_back}[action]
            self.socket = await connect(url, proxy=None, max_size=None)
            self.readers.append(asyncio.create_task(self._read(self.socket)))
        elif self.socket is not None:
            with suppress(ConnectionClosed):
                await self._act(action)
        await asyncio.sleep(0.07 if action == "wait" else 0.003)

    async def _act(self, action):
        if action == "leave":
            self.socket.transport.abort()
        elif action == "resign":
            await self.socket.send('{"type": "resign"}')
        elif action in ("choose", "twice") and self.request is not None:
            for choice in self.request["legal"][-1 if action == "choose" else -2 :]:
                self.sent.add((self.request["id"], choice))
                await self.socket.send(json.dumps({"type": "choice", "id": self.request["id"], "choice": choice}))

    async def _read(self, socket):
        with suppress(ConnectionClosed):
            async for data in socket:
                frame = json.loads(data)
                assert frame.get("code") != "internal"
                if frame["type"] == "joined":
                    self.way_back = frame["resume_url"]
                    if frame["needs_team"]:
                        await socket.send('{"type": "team", "team": "rain"}')
                elif frame["type"] == "request":
                    self.request = frame
                elif frame["type"] == "end":
                    self.ends.append((frame["winner"], frame["reason"]))


@settings(max_examples=30, derandomize=True, deadline=None, phases=[Phase.generate])
@given(st.lists(actions, min_size=4, max_size=30), st.booleans())
def test_any_order_of_joining_leaving_choosing_and_timing_out_ends_in_one_result(script, seated_first):
    async def scenario(server, db):
        battle = await create_battle(server, clock=CLOCK)
        actors = [Actor(battle["p1_url"], "Red"), Actor(battle["p2_url"], "Blue")]
        for side, action in [(0, "invite"), (1, "invite")] * seated_first + script:
            await actors[side].do(action)
        while (ended := await summary(server, battle))["state"] != "ended":
            await asyncio.sleep(0.03)
        await asyncio.gather(*actors[0].readers, *actors[1].readers)

        assert ended["reason"] in ("timeout", "absent", "resigned", "abandoned", "expired")
        assert {*actors[0].ends, *actors[1].ends} <= {(ended["winner"], ended["reason"])}
        games = [row["games"] for row in (await leaderboard(server))["unverified"].values()]
        assert games == ([1, 1] if ended["winner"] else [])
        steps = next(read_records(str(db), [battle["id"]])).steps if ended["turn"] else []
        for number, step in enumerate(steps):
            for actor, choice, chooser in zip(actors, step.choices, step.choosers, strict=True):
                assert chooser != "agent" or (number, choice) in actor.sent

    on_a_server(scenario, absent_seconds=0.1, waiting_seconds=1)
