import pytest

from arena.lab.bench.config import Entrant
from tests.lab.bench.scripted import Scripted, bench, figures


def beats_z(seeds):
    """The other entrant wins on the first `seeds[id]` seeds of each team."""
    return lambda at: min(at.entrants) if at.index < seeds[min(at.entrants)] else max(at.entrants)


def test_two_entrants_of_one_folder_are_joined_against_their_opponent_and_head_to_head(tmp_path):
    run = Scripted(tmp_path, "abz", games=40).fill(beats_z({"a": 15, "b": 5}))
    run.fail(run.plan[0], "raised", "b")
    joined, met = figures("compare", tmp_path, "a", "b")["comparisons"]
    assert (joined["opponents"], joined["difference"]["mean"], joined["verdict"]) == (["z"], 0.5, "better")
    assert joined["difference"]["interval"] == pytest.approx([0.35, 0.65], abs=0.026)
    assert [joined[key] for key in ("a_ahead", "b_ahead", "level")] == [20, 0, 20] and len(joined["seeds"]) == 40
    b = joined["b"]
    assert (b["id"], b["path"], b["joined"]["wins"], b["failures"]) == ("b", str(tmp_path), 20, 1)
    assert (met["basis"], met["a"]["joined"]["win_rate"], met["difference"]["mean"]) == ("each other", 0.75, 0.5)
    assert figures("compare", f"{tmp_path}:a", f"{tmp_path}:b")["comparisons"] == [joined, met]
    assert [len(figures("compare", tmp_path, *ids)["comparisons"]) for ids in ([], ["a"])] == [6, 4]


def test_two_folders_are_joined_on_the_games_that_both_have(tmp_path):
    Scripted(tmp_path / "new", [Entrant("a", "heuristic"), "z"], games=8).fill(beats_z({"a": 2}))
    Scripted(tmp_path / "old", "az", games=4).fill(beats_z({"a": 1}))
    found = figures("compare", tmp_path / "new", tmp_path / "old")
    (it,) = found["comparisons"]
    assert (it["a"]["agent"], it["a"]["unjoined"], it["a"]["joined"]["win_rate"]) == ("heuristic", 8, 1)
    assert (it["difference"]["mean"], it["verdict"]) == (0.5, "cannot tell") and it["games_needed"] > 8
    text = " ".join(bench("compare", tmp_path / "new", tmp_path / "old").stdout.split())
    assert "The data cannot tell" in text and f"About {it['games_needed']} games" in text


@pytest.mark.parametrize(("opponent", "split"), [("z", "held-out"), (Entrant("z", "heuristic"), "development")])
def test_other_seeds_or_another_opponent_under_the_same_id_are_not_joined(tmp_path, opponent, split):
    Scripted(tmp_path / "one", "az").fill(beats_z({"a": 1}))
    Scripted(tmp_path / "two", ["b", opponent], split=split).fill(beats_z({"b": 1}))
    result = bench("compare", tmp_path / "one:a", tmp_path / "two:b")
    assert result.exit_code == 1 and "nothing to compare" in result.stderr


def test_mistakes_are_explained(tmp_path):
    Scripted(tmp_path, "ab")
    for words, message in [
        ([tmp_path], "nothing to compare"),
        ([tmp_path, "a", "c"], "Its entrants are: a, b"),
        ([tmp_path, "a", "a"], "one arm"),
        ([tmp_path, tmp_path / "gone"], "not a run folder"),
        ([tmp_path, "a", "b", "c"], "Give DIR"),
    ]:
        result = bench("compare", *words)
        assert result.exit_code and message in result.stderr
