import subprocess
import sys
from pathlib import Path

import pytest

from arena import engine
from arena.lab.pairs import TEAM_SOURCES, Series, play_pairs

SCRIPTS = Path(__file__).parents[2] / "scripts"


def steps(pairs):
    return [game.steps for pair in pairs for game in pair.games]


@pytest.mark.parametrize("teams", TEAM_SOURCES.values())
def test_both_games_of_a_pair_replay_from_one_deal_with_the_seats_changed(teams):
    series = Series(teams, seed=5)
    (pair,) = play_pairs("heuristic", "random", series, 1)
    deal, _ = series.deal(0)
    assert [game.names.p1 for game in pair.games] == ["heuristic", "random"]
    for game in pair.games:
        state, _ = engine.start(deal.format, *deal.teams, deal.seed)
        for step in game.steps:
            state, _ = engine.resolve(state, *(text and engine.parse_choice(text) for text in step.choices))
        assert (state.winner, state.turn) == (game.winner, game.turn)


def test_the_games_depend_on_the_seed_and_not_on_the_workers():
    alone = steps(play_pairs("random", "random", Series(), 3))
    assert alone == steps(play_pairs("random", "random", Series(), 3, workers=2))
    assert alone[0] != alone[2] and alone[:2] != steps(play_pairs("random", "random", Series(seed=1), 1))


def script(name, *arguments, cwd=None):
    command = [sys.executable, SCRIPTS / name, "--workers", "1", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd)


def test_a_duel_stops_at_a_fault_and_shows_where(tmp_path):
    (tmp_path / "bad.py").write_text("from arena_agents import Agent\nclass Bad(Agent):\n  choose = lambda *_: 1 / 0")
    done = script("duel.py", "random", "bad:Bad", cwd=tmp_path)
    assert done.returncode == 1 and "0 wins, 0 losses, 0 draws, 2 unfinished" in done.stdout
    assert 'bad.py", line 3' in done.stderr


@pytest.mark.parametrize(("agents", "status"), [(["heuristic"], 0), (["heuristic", "random"], 1)])
def test_the_sweep_fails_an_agent_that_is_worse_than_the_one_before(agents, status):
    done = script("depth_sweep.py", *agents, "--against", "random", "--games", "12")
    assert done.returncode == status
    assert ("random is significantly worse" in done.stdout) == ("random is not shown" in done.stdout) == bool(status)
