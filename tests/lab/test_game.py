import asyncio
import sys
import time

import pytest
from msgspec.structs import replace

from arena import engine
from arena.lab.game import play_game, run_game
from arena.lab.pairs import Series
from arena.lab.table import Deal
from arena.store import read_records
from arena_agents import play
from arena_protocol import RESIGN, BudgetError, Fallback
from tests.agents.diarist import Diarist
from tests.serving import create_battle, running_server

DEAL, _ = Series().deal(0)


class OnTurnTwo(Diarist):
    def __init__(self, act):
        super().__init__(1)
        self.act = act

    def choose(self, request):
        choice = super().choose(request)
        return self.act(request) if request.turn == 2 else choice


def throw(error):
    raise error


@pytest.fixture(params=["run_game", "play_game"])
def game(request):
    return run_game if request.param == "run_game" else lambda *arguments: asyncio.run(play_game(*arguments))


def test_each_agent_gets_what_a_live_seat_gets(game, tmp_path):
    async def play_live(agents):
        async with running_server(tmp_path / "arena.db") as server:
            battle = await create_battle(server, p1={"team": "pivots"}, p2={"team": "offence"})
            await asyncio.gather(play(battle["p1_url"], agents[0], "A\tb"), play(battle["p2_url"], agents[1], "C"))
        return next(iter(read_records(str(tmp_path / "arena.db"), [battle["id"]])))

    live, local = (Diarist(1), Diarist(2)), (Diarist(1), Diarist(2))
    record = asyncio.run(play_live(live))
    setup = engine.decode_setup(record.setup)
    played = game(Deal("kanto", setup.teams, setup.seed), local, ("A\tb", "C"))
    for there, here in zip(live, local, strict=True):
        assert here.requests == [replace(request, clock=None) for request in there.requests]
        assert here.ends == there.ends != []
    assert [(it.choices, it.choosers) for it in played.steps] == [(it.choices, it.choosers) for it in record.steps[1:]]
    assert (played.winner, played.names, played.stops) == (record.winner, record.names, [])


@pytest.mark.parametrize(
    ("act", "cause", "said"),
    [
        (lambda _: 1 / 0, "raised", "ZeroDivisionError"),
        (lambda _: sys.exit(3), "raised", "SystemExit"),
        (lambda _: throw(asyncio.CancelledError()), "raised", "CancelledError"),
        (lambda _: throw(TimeoutError()), "raised", "TimeoutError"),
        (lambda _: throw(BudgetError("It spent $5.")), "budget", "It spent $5."),
        (lambda _: None, "illegal", "3 tries"),
        (lambda request: request.legal.append("switch 9") or "switch 9", "illegal", "'switch 9'"),
    ],
)
def test_a_fault_has_a_cause_and_a_culprit_and_no_winner(game, act, cause, said):
    agents = (Diarist(1), OnTurnTwo(act))
    played = game(DEAL, agents)
    (stop,) = played.faults
    assert (played.winner, played.score(0), played.turn, stop.cause, stop.seat) == (None, None, 2, cause, "p2")
    assert said in stop.message and bool(stop.trace) == (cause == "raised")
    assert [agent.ends for agent in agents] == [[None], [None]]


def test_a_resignation_loses_and_two_at_once_draw(game):
    agents = (OnTurnTwo(lambda _: RESIGN), Diarist(1))
    played = game(DEAL, agents)
    assert (played.winner, played.stops[0].cause, played.faults) == ("p2", "resigned", [])
    assert [(end.winner, end.reason) for agent in agents for end in agent.ends] == [("p2", "resigned")] * 2
    assert game(DEAL, [OnTurnTwo(lambda _: RESIGN) for _ in range(2)]).score(0) == 0.5


def test_a_fallback_is_not_credited_and_time_is(game):
    played = game(DEAL, (Diarist(1), OnTurnTwo(lambda request: time.sleep(0.02) or Fallback(request.legal[0]))))
    marked = [step for step in played.steps if "fallback" in step.choosers]
    assert marked[0].choosers == ("agent", "fallback") and len(marked) < 4
    assert type(marked[0].choices[1]) is str
    assert played.seconds[1] >= 0.02


def test_an_error_in_finish_is_recorded_and_changes_no_result(game):
    class Sore(Diarist):
        async def finish(self, end):
            raise KeyError

    other = Diarist(2)
    played = game(DEAL, (Sore(1), other))
    assert played.winner == other.ends[0].winner is not None
    assert [stop.message for stop in played.faults] == ["Sore raised KeyError() in finish()."]


def test_a_plain_agent_may_run_a_loop_of_its_own_or_return_an_awaitable(game):
    own_loop = OnTurnTwo(lambda request: asyncio.run(asyncio.sleep(0, request.legal[0])))
    assert game(DEAL, (own_loop, OnTurnTwo(lambda request: asyncio.sleep(0, request.legal[0])))).stops == []


async def test_async_agents_think_at_once_across_games():
    everyone = asyncio.Barrier(6)

    async def meet(request):
        await everyone.wait()
        return RESIGN

    games = [play_game(DEAL, (OnTurnTwo(meet), OnTurnTwo(meet)), choice_seconds=10) for _ in range(3)]
    assert [played.winner for played in await asyncio.gather(*games)] == ["draw"] * 3


async def test_a_slow_choice_stops_the_game():
    played = await play_game(DEAL, (OnTurnTwo(lambda _: asyncio.sleep(60)), Diarist(1)), choice_seconds=0.3)
    assert (played.winner, played.stops[0].cause, played.stops[0].seat) == (None, "timeout", "p1")


async def test_a_cancelled_game_finishes_its_agents():
    agents = (OnTurnTwo(lambda _: asyncio.sleep(60)), Diarist(1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(play_game(DEAL, agents), 0.05)
    assert [agent.ends for agent in agents] == [[None], [None]]
