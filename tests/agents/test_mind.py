import asyncio
import threading

import pytest

from arena_agents import RESIGN, Agent
from arena_agents.mind import Mind
from arena_protocol.frames import Choice, Clock, Request, Resign
from tests.remote.wires import NAMES
from tests.serving import PATIENCE


class Desk:
    """A mind, and what it sends. A request's one event is its own id."""

    def __init__(self, agent):
        self.sent = asyncio.Queue()
        self.mind = Mind(agent, self.sent.put)

    async def ask(self, request_id, *, again=False):
        self.mind.unseen += [] if again else [request_id]
        await self.mind.consider(Request(request_id, 1, ["move surf"], None, [], NAMES, clock=Clock(100, 100)))
        await asyncio.sleep(0.02)

    async def reply(self):
        return await asyncio.wait_for(self.sent.get(), PATIENCE)


class Slow(Agent):
    """It thinks until `go` is set, and notes when each thought begins and ends."""

    def __init__(self):
        self.go = threading.Event()
        self.log = []

    def choose(self, request):
        self.log.append(request.events)
        self.clock = request.clock
        self.go.wait(PATIENCE)
        self.log.append("done")
        return "move surf"


class Stubborn(Slow):
    """It swallows a cancellation, and goes on."""

    async def choose(self, request):
        thought = asyncio.create_task(asyncio.to_thread(super().choose, request))
        while not thought.done():
            with pytest.raises(asyncio.CancelledError):
                await asyncio.shield(thought)
                raise asyncio.CancelledError
        return thought.result()


async def test_a_request_that_comes_again_gets_the_one_answer():
    desk = Desk(agent := Slow())
    await desk.ask(1)
    await desk.ask(1, again=True)
    agent.go.set()
    assert await desk.reply() == Choice(1, "move surf")
    await desk.ask(1, again=True)
    assert await desk.reply() == Choice(1, "move surf")
    assert agent.log == [[1], "done"]


@pytest.mark.parametrize("kind", [Slow, Stubborn])
async def test_a_thought_that_cannot_be_stopped_ends_before_the_newest_begins(kind):
    desk = Desk(agent := kind())
    for request_id in (1, 2, 3):
        await desk.ask(request_id)
    agent.go.set()
    assert await desk.reply() == Choice(3, "move surf")
    assert agent.log == [[1], "done", [2, 3], "done"]
    assert agent.clock.reserve == agent.clock.left <= 99.99


async def test_an_async_thought_is_cancelled_by_a_newer_request():
    cancelled = []

    class Dreamer(Agent):
        async def choose(self, request):
            try:
                return await asyncio.sleep(3600 if request.id == 1 else 0, "move surf")
            except asyncio.CancelledError:
                cancelled.append(request.id)
                raise

    desk = Desk(Dreamer())
    await desk.ask(1)
    await desk.ask(2)
    assert (await desk.reply(), cancelled, desk.mind.failure.done()) == (Choice(2, "move surf"), [1], False)


async def test_a_resignation_that_was_lost_is_sent_again():
    answers = [RESIGN]

    class Quitter(Agent):
        def choose(self, request):
            return answers.pop()

    desk = Desk(Quitter())
    for request_id in (1, 2):
        await desk.ask(request_id)
        assert await desk.reply() == Resign()


@pytest.mark.parametrize("raised", [asyncio.CancelledError, SystemExit])
async def test_whatever_an_async_agent_raises_is_its_failure(raised):
    class Faulty(Agent):
        async def choose(self, request):
            raise raised

    desk = Desk(Faulty())
    await desk.ask(1)
    assert raised.__name__ in str(await asyncio.wait_for(desk.mind.failure, PATIENCE))
