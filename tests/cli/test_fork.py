from pathlib import Path

import pytest

from arena.replay.files import read_replay, write_replay
from arena.replay.playback import play_back
from tests.cli.test_replay import arena
from tests.replay.battles import recorded

ONE = recorded(1)
FORK = ("replay", "one.replay", "--fork", "30")
RUN = """
format = "kanto"
games_per_team = 1
teams = ["offence"]
entrants = [{ id = "a", agent = "random" }, { id = "b", agent = "random" }]
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_a_replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_replay(Path("one.replay"), ONE)


def test_a_fork_is_told_compared_and_saved_as_one():
    own = next(play_back(ONE, "p2", 30))[1].me
    benched = [it.species for it in own.team if not it.fainted and it is not own.active][-1]
    shown = arena(*FORK, "--p2-choice", f" {benched.upper()} ", "--p1-agent", "random", "--out", ".")
    assert "\nTurn 30\n" in shown and "\nTurn 29\n" not in shown
    assert "The battles part on turn 30: " in shown and f"Bob chooses switch to {benched} in place of" in shown
    saved = read_replay(Path("one-fork-30.replay"))
    for label, record in (("Original: ", ONE), ("Fork:     ", saved)):
        assert f"{label}{getattr(ONE.names, record.winner)} wins." in shown
    assert ("The result changes." in shown) == (saved.winner != ONE.winner)
    assert "1 of 1 battle verified" in arena("verify", "one-fork-30.replay")
    notice = "not a real battle: it leaves battle1 at turn 30, with random playing on for Ann and heuristic for Bob"
    assert notice in arena("replay", "one-fork-30.replay")
    assert read_replay(Path("one.replay")) == ONE


@pytest.mark.parametrize(
    ("out", "message"),
    [("./one.replay", "is the original"), ("notes.txt", "is not a replay file"), ("no/such", "Cannot write")],
)
def test_a_bad_destination_is_refused_before_any_play(out, message):
    Path("notes.txt").write_text("mine")
    assert message in arena(*FORK, "--p1-agent", "nobody", "--out", out, status=1)
    assert (read_replay(Path("one.replay")), Path("notes.txt").read_text()) == (ONE, "mine")


def test_options_of_a_fork_need_one():
    assert "Add --fork TURN" in arena("replay", "one.replay", "--seed", "0", status=1)


def test_a_game_of_a_run_is_played_on_by_its_own_bots():
    Path("run.toml").write_text(RUN)
    arena("bench", "run", "run.toml", "--out", "run")
    (game,) = Path("run/games").iterdir()
    assert "with random playing on for a and random for b" in arena("replay", str(game), "--fork", "2")
