import asyncio
import socket
import threading
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import pytest
from websockets.asyncio.server import serve

from arena.engine.teams import library, write_team
from arena_agents import Agent, AgentError, PlayError, RefusedError, play
from arena_agents.bots.random import RandomAgent
from arena_protocol.frames import Joined, Request
from tests.serving import PATIENCE, create_battle, running_server, server  # noqa: F401


class First(Agent):
    async def choose(self, request):
        return request.legal[0]


@pytest.fixture
async def url(server):  # noqa: F811
    return (await create_battle(server, p2={"agent": "random"}))["p1_url"]


@asynccontextmanager
async def stand_in(*messages):
    """The URL of a server that sends these messages and hangs up."""

    async def speak(connection):
        for message in messages:
            await connection.send(message)

    async with serve(speak, "127.0.0.1", 0) as listener:
        yield f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}/api/battles/1/play?slot=p1&token=SECRET"


async def test_a_plain_bot_and_an_async_one_play_under_their_own_names(server):  # noqa: F811
    battle = await create_battle(server, p1={"name": "Guess"})
    ends = await asyncio.gather(
        play(battle["p1_url"], RandomAgent(1)), play(battle["p2_url"], First(), codec="msgpack")
    )
    assert ends[0].winner == ends[1].winner is not None
    assert (ends[0].names.p1, ends[0].names.p2) == ("random", "First")


@pytest.mark.parametrize(
    ("in_url", "given", "name"),
    [("&name=Old", None, "Old"), ("&name=Old", "A&b=c #カスミ", "A&b=c #カスミ"), ("&name=", " ", "random")],
)
async def test_the_name_is_the_one_given_or_the_urls_or_the_agents(url, in_url, given, name):
    assert (await play(url + in_url, RandomAgent(1), given)).names.p1 == name


@pytest.mark.parametrize("as_paste", [False, True])
async def test_a_bot_brings_its_team(url, as_paste):
    name, team = next(iter(library("kanto").items()))
    end = await play(url, RandomAgent(1), team=write_team(team) if as_paste else name)
    assert [[move.id for move in mon.moves] for mon in end.view.me.team] == [list(mon.moves) for mon in team.sets]


async def test_a_bad_team_ends_the_client_with_its_problems(url):
    with pytest.raises(RefusedError, match="Pikachu") as refusal:
        await asyncio.wait_for(play(url, First(), team="Pikachoo\n- Surf\n"), PATIENCE)
    assert refusal.value.code == "bad_team"


async def test_a_wrong_token_is_refused_and_not_repeated(url):
    with pytest.raises(RefusedError) as refusal:
        await play(url + "x", First())
    assert refusal.value.code == "bad_token"
    assert parse_qs(urlsplit(url).query)["token"][0] not in str(refusal.value)


async def test_a_bot_that_raises_ends_the_client_and_another_can_resume(url):
    class Fragile(First):
        def choose(self, request):
            return request.legal[0] if request.turn < 2 else 1 / 0

    frames = []
    with pytest.raises(AgentError, match=r"Fragile raised ZeroDivisionError.* on turn 2") as failure:
        await play(url, Fragile(), on_frame=frames.append)
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    assert isinstance(frames[0], Joined)
    assert (await play(frames[0].resume_url, RandomAgent(1))).names.p1 == "Fragile"


@pytest.mark.parametrize("answer", ["move nothing", None, ["switch 2"]])
async def test_a_bot_that_keeps_answering_illegally_ends_the_client(url, answer):
    class Stubborn(Agent):
        def choose(self, request):
            return answer

    with pytest.raises(AgentError, match=r"no legal answer in 3 tries on turn 1.*the legal choices are: move"):
        await play(url, Stubborn())


async def test_a_bot_may_try_again_after_an_illegal_answer(url):
    class Clumsy(RandomAgent):
        slipped = None

        def choose(self, request):
            first_try, self.slipped = self.slipped != request.id, request.id
            return "oops" if first_try else super().choose(request)

    assert (await play(url, Clumsy(1))).winner is not None


async def test_a_bot_that_is_still_thinking_does_not_outlast_the_server(tmp_path):
    asked, released = asyncio.Event(), threading.Event()

    class Stuck(Agent):
        def choose(self, request):
            released.wait()

    async with running_server(tmp_path / "arena.db") as base_url:
        battle = await create_battle(base_url, p2={"agent": "random"})
        playing = asyncio.create_task(
            play(battle["p1_url"], Stuck(), on_frame=lambda frame: isinstance(frame, Request) and asked.set())
        )
        await asyncio.wait_for(asked.wait(), PATIENCE)
    with pytest.raises(PlayError, match="closed before the battle ended"):
        await asyncio.wait_for(playing, PATIENCE)
    released.set()


@pytest.fixture
def deaf_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


async def test_a_loopback_url_ignores_the_environments_proxy(url, deaf_port, monkeypatch):
    for variable in ("ws_proxy", "http_proxy", "https_proxy"):
        monkeypatch.setenv(variable, f"http://127.0.0.1:{deaf_port}")
    monkeypatch.setenv("no_proxy", "")
    assert (await play(url, RandomAgent(1))).winner is not None


@pytest.mark.parametrize(
    ("bad_url", "reason"),
    [
        ("ws://127.0.0.1:{port}/api/battles/1/play?slot=p1&token=SECRET", "Cannot reach an arena at 127.0.0.1"),
        ("ws://someone@127.0.0.1:{port}/api/battles/1/play?slot=p1&token=SECRET", "Cannot reach"),
        ("http://127.0.0.1:{port}/api/battles/1/play?slot=p1&token=SECRET", "not a seat's URL"),
        ("ws://127.0.0.1:port/api/battles/1/play?slot=p1&token=SECRET", "not a seat's URL"),
        ("ws://127.0.0.1:{port}/api/battles/1/watch", "not a seat's URL"),
        ("ws://127.0.0.1:{port}/api/battles/1/play?slot=p1", "put it in quotes"),
    ],
)
async def test_a_bad_url_gets_a_reason_without_the_token(bad_url, reason, deaf_port):
    with pytest.raises(PlayError, match=reason) as failure:
        await play(bad_url.format(port=deaf_port), First())
    assert "SECRET" not in str(failure.value)


async def test_unknown_frames_and_stale_requests_are_passed_over():
    async with stand_in(
        '{"type": "weather_report"}',
        '{"type": "error", "code": "stale_request", "message": "Too late."}',
        '{"type": "end", "winner": "p2", "reason": "rules", "turn": 1, "names": {"p1": "a", "p2": "b"},'
        ' "view": null, "events": []}',
    ) as url:
        assert (await play(url, First())).winner == "p2"


async def test_an_unreadable_frame_ends_the_client():
    async with stand_in("<html>") as url:
        with pytest.raises(PlayError, match="unreadable"):
            await play(url, First())
