import asyncio
import ctypes
import socket
import threading
from urllib.parse import parse_qs, urlsplit

import pytest

from arena.engine.teams import library, write_team
from arena_agents import RESIGN, Agent, AgentError, Patience, PlayError, RefusedError, play
from arena_agents.bots.random import RandomAgent
from arena_protocol.frames import Error, Joined, Request
from tests.agents.diarist import Diarist
from tests.remote.wires import BRISK, END, relayed, restarted_server, saying, stand_in
from tests.serving import PATIENCE, create_battle, http, running_server, server, server_process  # noqa: F401


class First(Agent):
    async def choose(self, request):
        return request.legal[0]


@pytest.fixture
async def url(server):  # noqa: F811
    return (await create_battle(server, p2={"agent": "random"}))["p1_url"]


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


async def test_a_bot_that_is_still_thinking_does_not_outlast_the_clients_patience(tmp_path):
    asked, released = asyncio.Event(), threading.Event()

    class Stuck(Agent):
        def choose(self, request):
            released.wait()

    async with running_server(tmp_path / "arena.db") as base_url:
        battle = await create_battle(base_url, p2={"agent": "random"})
        playing = asyncio.create_task(
            play(
                battle["p1_url"],
                Stuck(),
                patience=Patience(0.3, 0.05),
                on_frame=lambda frame: isinstance(frame, Request) and asked.set(),
            )
        )
        await asyncio.wait_for(asked.wait(), PATIENCE)
    with pytest.raises(PlayError, match=r"Gave up after 0\.3 s\. Cannot reach"):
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
        ("ws://127.0.0.1:{port}/api/battles/1/play?slot=p1&token=hush", "Cannot reach an arena at 127.0.0.1"),
        ("ws://someone@127.0.0.1:{port}/api/battles/1/play?slot=p1&token=hush", "Cannot reach"),
        ("ws://127.0.0.1:{port}/api/battles/1/play?slot=p1&token=t&secret=hush", "must not be in a URL"),
        ("ftp://127.0.0.1:{port}/api/battles/1/play?slot=p1&token=hush", "not a seat's URL"),
        ("ws://127.0.0.1:port/api/battles/1/play?slot=p1&token=hush", "not a seat's URL"),
        ("ws://127.0.0.1:{port}/api/battles/1/watch", "not a seat's URL"),
        ("ws://127.0.0.1:{port}/api/battles/1/play?slot=p1", "put it in quotes"),
    ],
)
async def test_a_bad_url_gets_a_reason_without_the_token(bad_url, reason, deaf_port):
    with pytest.raises(PlayError, match=reason) as failure:
        await play(bad_url.format(port=deaf_port), First())
    assert "hush" not in str(failure.value)


async def test_unknown_frames_and_stale_requests_are_passed_over():
    async with stand_in(saying('{"type": "weather_report"}', Error("stale_request", "Too late."), END)) as mock:
        assert (await play(mock.seat_url, First())).winner == END.winner


async def test_an_agent_resigns(url):
    class Quitter(Agent):
        def choose(self, request):
            return request.legal[0] if request.turn < 2 else RESIGN

    end = await play(url, Quitter())
    assert (end.winner, end.reason, end.turn) == ("p2", "resigned", 2)


async def test_a_secret_plays_under_its_handle_and_no_one_else_may(server, url):  # noqa: F811
    secret = (await http("POST", f"{server}/api/handles", json={"name": "Misty"})).json()["secret"]
    for name, given, code in [("Misty", None, "name_taken"), (None, secret + "x", "bad_secret")]:
        with pytest.raises(RefusedError) as refusal:
            await asyncio.wait_for(play(url, First(), name, secret=given), PATIENCE)
        assert refusal.value.code == code
    end = await play(url, RandomAgent(1), secret=f" {secret}\r\n")
    assert (end.names.p1, end.verified.p1) == ("Misty", True)


@pytest.mark.parametrize("team", [None, "rain"])
async def test_many_battles_outlast_a_restart_and_each_agent_sees_each_thing_once(tmp_path, team):
    restarted, paused = asyncio.Event(), asyncio.Semaphore(0)

    class Careful(Diarist):
        async def choose(self, request):
            answer = super().choose(request)
            if len(self.requests) == 3:
                paused.release()
                await restarted.wait()
            return answer

    agents = [Careful(seed) for seed in range(6)]
    async with running_server(tmp_path / "arena.db") as base_url:
        battles = [await create_battle(base_url, p2={"agent": "random"}) for _ in agents]
        seats = [(battle["p1_url"], agent) for battle, agent in zip(battles, agents, strict=True)]
        playing = asyncio.gather(*(play(*seat, team=team, patience=BRISK) for seat in seats))
        for _ in agents:
            await asyncio.wait_for(paused.acquire(), PATIENCE)
    restarted.set()  # The answers are ready while the server is down.
    async with restarted_server(tmp_path / "arena.db", base_url):
        ends = await asyncio.wait_for(playing, PATIENCE)
    for battle, agent, end in zip(battles, agents, ends, strict=True):
        assert end.reason == "rules"
        agent.check(end, tmp_path / "arena.db", battle["id"])


async def test_what_the_clock_played_during_an_absence_reaches_the_agent(tmp_path):
    class Absent(Diarist):
        async def choose(self, request):
            if len(self.requests) == 1:
                relay.cut(for_seconds=0.7)
            return super().choose(request)

    agent, db = Absent(1), tmp_path / "arena.db"
    async with running_server(db, timeouts_in_a_row=100) as base_url, relayed(base_url) as relay:
        battle = await create_battle(relay.url, p2={"agent": "random"}, clock={"choice_seconds": 0.25})
        end = await asyncio.wait_for(play(battle["p1_url"], agent, patience=BRISK), PATIENCE)
    record = agent.check(end, db, battle["id"])
    assert [step.choosers[0] for step in record.steps].count("clock") >= 2


async def test_a_connection_that_goes_silent_is_replaced(server):  # noqa: F811
    class Unlucky(Diarist):
        async def choose(self, request):
            if request.id == 1:
                relay.go_silent()
            return super().choose(request) if request.id == 1 else RESIGN

    losses, agent = [], Unlucky()
    async with relayed(server) as relay:
        url = (await create_battle(relay.url, p2={"agent": "random"}))["p1_url"]
        end = await asyncio.wait_for(play(url, agent, patience=Patience(5, 0.1, 0.3), on_lost=losses.append), PATIENCE)
    assert (end.reason, len(losses), len(agent.requests)) == ("resigned", 1, 1)


def hold_the_gil(seconds):
    ctypes.PyDLL(None).usleep(int(seconds * 1e6))


class Cruncher(Agent):
    def choose(self, request):
        hold_the_gil(0.9)
        return RESIGN


class Blocker(Agent):
    async def choose(self, request):
        hold_the_gil(0.9)
        return RESIGN


@pytest.mark.parametrize("kind", [Cruncher, Blocker])
async def test_a_bot_that_computes_for_many_heartbeats_costs_no_seat_its_connection(tmp_path, kind):
    losses = []
    async with server_process(tmp_path / "arena.db") as (_, base_url):
        urls = [(await create_battle(base_url, p2={"agent": "random"}))["p1_url"] for _ in range(2)]
        ends = await asyncio.gather(
            *(play(url, kind(), patience=Patience(5, 0.1, 0.3), on_lost=losses.append) for url in urls)
        )
    assert ([end.reason for end in ends], losses) == (["resigned"] * 2, [])
