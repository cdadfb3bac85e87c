import asyncio
import random
import subprocess
import sys
from itertools import permutations

import psutil
import pytest

from arena.engine import parse_choice, parse_team, resolve, start
from arena.lab.bench import dispatch
from arena.lab.bench.evidence import Evidence
from arena.lab.bench.report import make_report
from arena.lab.bench.results import EarlyStop, read_run, state_digest
from arena.lab.runs.folder import RunError, RunFolder
from arena.lab.sequential import SequentialTest
from tests.agents.llm.stand_in import StandIn
from tests.lab.bench.entrants import bench, config_text, faults, plays, spec

BOTS = {"plain": "heuristic", "dice": "random"}
ARENA = [sys.executable, "-c", "from arena.cli import main; main()", "bench", "run"]


def files(run):
    return {path.name: path.read_bytes() for path in run.folder.result_paths()}


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


def alive(pids):
    return [pid for pid in map(int, pids.read_text().split()) if psutil.pid_exists(pid)]


async def test_the_full_matrix_is_played_once_and_only_deleted_games_again(tmp_path):
    entrants, teams = {**BOTS, "Ünï code": spec("Quits", "turn=3")}, '["offence", "Rain"]'
    run = await bench(tmp_path, entrants, teams=teams, workers=2)
    assert {(at.p1, at.p2, at.team, at.index) for at in plays(run)} == {
        (*seats, team, 0) for seats in permutations(entrants, 2) for team in ("offence", "rain")
    }
    assert run.manifest.settings["Ünï code"].profile.switches == {"turn": "3"}
    for game in run.games():
        state, _ = start(game.format, parse_team(game.team), parse_team(game.team), game.seed)
        for step in game.choices():
            state, _ = resolve(state, *(text and parse_choice(text) for text in step.choices))
        assert state_digest(state) == game.final
        assert (state.winner, game.reason) in ((game.winner, "rules"), (None, "resigned"))
    before, played = files(run), plays(run)

    again = await bench(tmp_path, dict(reversed(entrants.items())), teams=teams)
    assert (again.outcomes, files(again)) == ({}, before)

    deleted, emptied = run.folder.result_paths()[1], run.folder.result_paths()[7]
    deleted.unlink()
    emptied.write_bytes(b"")
    mended = await bench(tmp_path, entrants, teams=teams)
    assert {name for name, data in files(mended).items() if data != before[name]} == {deleted.name, emptied.name}
    assert plays(mended) == played


async def test_growing_from_3_games_to_5_and_by_an_entrant_keeps_what_was_played(tmp_path):
    before = files(await bench(tmp_path, BOTS, games=3))
    grown = await bench(tmp_path, BOTS, games=5)
    assert (len(before), grown.outcomes) == (3, {"played": 2})
    wider = await bench(tmp_path, {"new": spec("Quits"), **BOTS}, games=5)
    assert wider.outcomes == {"played": 10}
    assert before.items() <= files(wider).items()


async def test_a_failing_harness_leaves_attempts_and_no_result_and_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "MOST_FAILURES", 3)
    entrants = {"broken": spec("Fails", f"unless={tmp_path / 'mended'}"), "dice": "random"}
    run = await bench(tmp_path / "out", entrants, games=4)
    assert (files(run), faults(run)) == ({}, [("raised", "broken")] * 3)
    assert "ValueError" in run.said[0]
    assert run.said[1:] == ["broken plays no more in this run. It has failed 3 times in a row."]
    (tmp_path / "mended").touch()
    run = await bench(tmp_path / "out", entrants, games=4)
    assert (len(files(run)), len(faults(run))) == (4, 3)


@pytest.mark.parametrize(("how", "cause"), [("spins", "timeout"), ("dies", "crashed")])
async def test_a_bot_that_hangs_or_dies_is_ended_with_its_children_and_the_run_goes_on(tmp_path, how, cause):
    entrants = {"bad": spec("Breaks", f"how={how},pids={tmp_path / 'pids'}"), "dice": "random"}
    run = await bench(tmp_path / "out", entrants, "choice_seconds = 0.4")
    assert faults(run) == [(cause, "bad")]
    assert [game.at.p1 for game in run.games()] == ["dice"]
    assert alive(tmp_path / "pids") == []


async def test_a_hung_program_is_ended_with_its_children(tmp_path):
    (tmp_path / "hang.sh").write_text(f"sleep 60 &\necho $$ $! >> {tmp_path}/pids\nwait\n")
    entrants = {"dice": "random", "hung": f"cmd:sh {tmp_path}/hang.sh"}
    run = await bench(tmp_path / "out", entrants, "choice_seconds = 0.3", games=1)
    assert (files(run), faults(run), alive(tmp_path / "pids")) == ({}, [("timeout", "hung")], [])


async def test_slow_agents_play_at_the_same_time(tmp_path):
    (tmp_path / "room").mkdir()
    entrants = {"slow": spec("Meets", f"folder={tmp_path / 'room'},count=2"), "dice": "random"}
    run = await bench(tmp_path / "out", entrants, "choice_seconds = 10", concurrency=2)
    assert run.outcomes == {"played": 2}


async def test_kill_9_at_random_moments_changes_no_game(tmp_path):
    (tmp_path / "bench.toml").write_text(config_text(BOTS, games=16))
    whole, folder, rng = await bench(tmp_path / "whole", BOTS, games=16), RunFolder(tmp_path / "out"), random.Random(1)
    for least in (0, 2, 4):
        with subprocess.Popen([*ARENA, "bench.toml", "--out", "out", "--workers", "1"], cwd=tmp_path) as process:  # noqa: ASYNC220
            await until(lambda: folder.work.exists() and len(folder.result_paths()) >= least)  # noqa: B023
            await asyncio.sleep(rng.uniform(0, 0.02))
            process.kill()
    resumed = await bench(folder.path, BOTS, games=16)
    assert 0 < resumed.outcomes["played"] <= 12
    assert plays(resumed) == plays(whole)
    assert make_report(Evidence(resumed)).entrants == make_report(Evidence(whole)).entrants
    assert {entrant for _, entrant in faults(resumed)} <= {""}


async def test_a_killed_runner_takes_its_workers_along_and_its_game_is_recorded_as_nobodys_fault(tmp_path):
    pids, folder = tmp_path / "pids", RunFolder(tmp_path / "out")
    entrants = {"bad": spec("Breaks", f"how=sleeps,pids={pids}"), "dice": "random"}
    (tmp_path / "bench.toml").write_text(config_text(entrants, games=1))
    with subprocess.Popen([*ARENA, "bench.toml", "--out", "out"], cwd=tmp_path) as process:  # noqa: ASYNC220
        try:
            await until(pids.exists)
            with pytest.raises(RunError, match="Another runner"):
                await bench(folder.path, entrants, games=1)
            await until(lambda: any(folder.work.glob("*.flight")))
        finally:
            process.kill()
    await until(lambda: not alive(pids))
    run = await bench(folder.path, {"bad": spec("Quits"), "dice": "random"}, games=1)
    assert (faults(run), run.outcomes) == ([("interrupted", "")], {"played": 1})


async def test_a_budget_holds_across_processes_and_resumptions(tmp_path):
    first, second = StandIn(), StandIn()

    def entrants(server, budget):
        options = f"url={server.url}/v1,input_price=0,output_price=500,budget={budget}"
        return {"model": f"llm:local:tiny,{options}", "quitter": spec("Quits", "turn=3")}

    def costs(run):
        sides = [it.sides[it.at.entrants.index("model")] for it in (*run.games(), *run.attempts())]
        return [decision.cost for side in sides for decision in side.decisions if decision.cost]

    try:
        run = await bench(tmp_path, entrants(first, 0.1), games=20, concurrency=2)
        call = costs(run)[0]
        assert len(costs(run)) == len(first.calls)
        assert 0.1 - 1e-9 <= sum(costs(run)) < 0.1 + call + 1e-9
        assert set(faults(run)) == {("budget", "model")}
        assert all(attempt.is_unfinished for attempt in run.attempts())
        run = await bench(tmp_path, entrants(second, 0.5), games=20)
        assert 0.5 - 1e-9 <= call * (len(first.calls) + len(second.calls)) < 0.5 + call + 1e-9
        assert run.outcomes["played"] > 0
    finally:
        first.close()
        second.close()


async def test_a_sequential_test_stops_at_the_same_pair_after_a_break(tmp_path):
    entrants, top = {"quitter": spec("Quits"), "first": spec("First")}, "sequential = {margin = 0.2}"
    test = SequentialTest(0.2)
    test.extend([0.0] * 100)
    await bench(tmp_path, entrants, top, games=5)
    read_run(tmp_path).folder.result_paths()[0].unlink()
    run = await bench(tmp_path, entrants, top, games=400, workers=2)
    assert run.manifest.early_stops == [EarlyStop(("quitter", "first"), test.pairs, "worse")]
    assert len(plays(run)) == 2 * test.pairs
    assert len(files(run)) <= 2 * (test.pairs + dispatch.MOST_PAIRS_AHEAD + 1)


async def test_an_edited_bot_is_refused_and_its_games_are_kept(tmp_path):
    bot = tmp_path / "my_edited_bot.py"
    bot.write_text("from arena_agents import Agent\nclass Bot(Agent):\n    def choose(self, r): return 'resign'\n")
    entrants = {"mine": f"{bot}:Bot", "dice": "random"}
    run = await bench(tmp_path / "out", entrants)
    before = files(run), run.folder.manifest.read_bytes()
    bot.write_text(bot.read_text().replace("'resign'", "r.legal[0]"))
    with pytest.raises(RunError, match="'mine' played under different settings: its code has changed"):
        await bench(tmp_path / "out", entrants)
    assert (files(run), run.folder.manifest.read_bytes()) == before


@pytest.mark.parametrize(("agent", "message"), [("heuristc", "Unknown agent 'heuristc'"), ("outside", "Add --server")])
async def test_an_entrant_that_cannot_play_is_refused_before_the_folder_is_made(tmp_path, agent, message):
    with pytest.raises(RunError, match=message):
        await bench(tmp_path / "out", {"dice": "random", "odd": agent})
    assert not (tmp_path / "out").exists()


async def test_a_program_that_is_edited_during_a_run_stops_it(tmp_path):
    script = tmp_path / "bot.sh"
    script.write_text(f"""read request; echo : >> {script}; echo '{{"type": "resign"}}'; exit\n""")
    with pytest.raises(RunError, match="'mine' changed during the run"):
        await bench(tmp_path / "out", {"mine": f"cmd:sh {script}", "dice": "random"})
    assert len(files(read_run(tmp_path / "out"))) == 1
