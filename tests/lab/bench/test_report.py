import csv
import shutil

import pytest
from msgspec.structs import replace

from arena.lab.bench.config import OUTSIDE, Entrant
from arena.lab.bench.results import EarlyStop
from arena.players import wilson
from arena_protocol.accounts import Decision
from tests.lab.bench.scripted import Scripted, bench, by_id, figures


def first_wins(at):
    return min(at.entrants)


def record(row):
    return row["wins"], row["losses"], row["draws"]


def test_draws_are_half_unfinished_games_are_outside_and_the_worst_case_loses_them(tmp_path):
    run = Scripted(tmp_path, "ab")
    for at, winner in zip(run.plan, ["a", "a", "a", "b", None], strict=False):
        run.win(at, winner)
    run.fail(run.plan[0], "timeout", "a")  # Tried again, and won.
    run.fail(run.plan[1], "interrupted", "")
    run.fail(run.plan[5], "budget", "b")
    run.fail(run.plan[6], "raised", "b")
    run.fail(run.plan[6], "raised", "b")
    report = figures("report", tmp_path)
    a, b = report["entrants"]
    assert (a["id"], record(a), a["unfinished"], a["failures"], a["win_rate"]) == ("a", (3, 1, 1), 1, 1, 0.7)
    assert a["interval"] == list(wilson(3.5, 5))
    assert (record(a["worst_case"]), record(b["worst_case"]), b["failures"]) == ((2, 3, 1), (1, 5, 1), 2)
    assert (report["games"]["unfinished"], report["games"]["missing"]) == (1, 2)
    assert {(it["entrant"], it["cause"]): it["count"] for it in report["failures"]}["b", "raised"] == 2


def test_a_seed_met_in_several_pairings_is_one_sample(tmp_path):
    def winner(at):
        return min(at.entrants) if at.index % 2 else max(at.entrants)

    Scripted(tmp_path / "one", "ab", games=20).fill(winner)
    Scripted(tmp_path / "three", "abcd", games=20).fill(winner)
    one, three = (by_id(figures("report", tmp_path / name)["entrants"])["a"] for name in ("one", "three"))
    assert three["paired_interval"] == pytest.approx(one["paired_interval"]) and three["seeds"] == 20
    assert three["interval"][0] > one["interval"][0] > one["paired_interval"][0]


def test_the_matrix_and_teams_split_the_same_games(tmp_path):
    run = Scripted(tmp_path, "abc")
    easy, hard = run.config.teams
    run.fill(lambda at: min(at.entrants) if at.team == easy else None)
    report = figures("report", tmp_path)
    assert {(it["id"], it["opponent"]): it["win_rate"] for it in report["head_to_head"]}["c", "a"] == 0.25
    assert {it["team"]: record(it) for it in report["teams"] if it["id"] == "a"} == {easy: (8, 0, 0), hard: (0, 0, 8)}
    assert [it["id"] for it in report["ratings"]] == ["a", "b", "c"]


def test_damaged_copied_and_foreign_files_are_listed_and_not_counted(tmp_path):
    run = Scripted(tmp_path / "run", "ab").fill(first_wins)
    paths = [run.folder.result_path(at.name) for at in run.plan]
    paths[0].write_bytes(paths[0].read_bytes()[:100])
    shutil.copy(paths[7], paths[7].with_stem("copy"))
    run.win(run.plan[1], "a", seed=1)
    run.win(run.plan[2], "a", team="Mew")
    run.win(run.plan[3], "a", stamp=replace(run.stamp, split="held-out"))
    run.win(replace(run.plan[0], index=9), "a")
    other = Scripted(tmp_path / "other", [Entrant("a", "heuristic"), "b"])
    run.write(other.win(run.plan[4], "a"))
    report = figures("report", run.path)
    reasons = " ".join(it["why"] for it in report["set_aside"])
    assert record(report["entrants"][0]) == (3, 0, 0) and len(report["set_aside"]) == 7
    assert all(it in reasons for it in ("damaged", "copied", "seed is", "team is", "split", "no game of", "settings"))
    for form in ([], ["--markdown"], ["--csv"], ["--html"]):
        assert "Not counted: 7 files" in bench("report", run.path, *form).stdout


def test_exclusions_are_applied_and_listed(tmp_path):
    run = Scripted(tmp_path, "abc").fill(first_wins)
    run.fail(next(at for at in run.plan if "c" in at.entrants), "raised", "a")
    run.folder.exclude({"entrant": "c"}, "wrong key")
    report = figures("report", tmp_path)
    a, c = (by_id(report["entrants"])[id] for id in "ac")
    assert (record(a), a["failures"], c["win_rate"]) == ((8, 0, 0), 0, None)
    assert report["exclusions"] == [{"match": {"entrant": "c"}, "reason": "wrong key", "games": 16, "attempts": 1}]
    assert (report["games"]["excluded"], report["games"]["missing"]) == (16, 0)
    assert "wrong key" in bench("report", tmp_path).stdout


def test_only_a_whole_run_on_one_clean_build_is_plain_v1(tmp_path):
    run = Scripted(tmp_path, "ab", games=40, teams=None).fill(first_wins)

    def claims():
        report = figures("report", tmp_path)
        return report["stamp"]["protocol"], report["stamp"]["attributable"], " ".join(report["warnings"])

    assert claims() == ("arena/v1", True, "")
    run.win(run.plan[0], "a", stamp=replace(run.stamp, commit="", attributable=False))
    protocol, attributable, warnings = claims()
    assert (protocol, attributable) == ("arena/v1", False) and "mixed" in warnings and "Non-attributable" in warnings
    run.folder.result_path(run.plan[0].name).unlink()
    assert claims()[:2] == ("custom", True) and "incomplete" in claims()[2]
    run.folder.exclude({"game": run.plan[0].name}, "lost")
    assert claims()[0] == "custom" and "incomplete" not in claims()[2]


def test_a_short_run_relabelled_as_v1_does_not_pass(tmp_path):
    run = Scripted(tmp_path, "ab").fill(first_wins)
    run.folder.write_manifest(replace(run.manifest, stamp=replace(run.stamp, protocol="arena/v1", deviations=())))
    report = figures("report", tmp_path)
    assert report["stamp"]["protocol"] == "custom" and "departs from it" in report["warnings"][0]


def test_games_after_an_early_stop_are_left_out(tmp_path):
    run = Scripted(tmp_path, "ab").fill(first_wins)
    run.folder.write_manifest(replace(run.manifest, early_stops=[EarlyStop(("a", "b"), 3, "better")]))
    report = figures("report", tmp_path)
    assert [report["games"][key] for key in ("planned", "counted", "surplus")] == [6, 6, 2]
    assert "sequential test stopped a against b after 3 pairs" in report["warnings"][0]
    assert figures("compare", tmp_path, "b", "a")["comparisons"][0]["verdict"] == "worse"


def test_a_game_whose_seed_is_withheld_counts_only_for_an_outside_entrant(tmp_path):
    run = Scripted(tmp_path, ["a", "b", Entrant("c", OUTSIDE)], games=2, teams=1, salt="secret")
    for at in run.plan:
        run.win(at, first_wins(at), seed=0, withheld=True)
    report = figures("report", tmp_path)
    assert (report["games"]["counted"], len(report["set_aside"])) == (4, 2)


def test_an_unknown_cost_is_not_zero(tmp_path):
    run = Scripted(tmp_path, "abc", games=2, teams=1)
    call = Decision(1, 1, "move surf", "model", 2.0, input_tokens=100, output_tokens=10, cost=0.25)
    decisions = {"a": [call, Decision(2, 2, "switch 2", "reflex", 0.0)], "b": [call, replace(call, cost=None)], "c": []}
    for at in run.plan:
        sides = zip(run.job(at).sides(), at.entrants, strict=True)
        counts = {"seconds": 3.0, "choices": 6, "by_clock": 1, "fallbacks": 2}
        run.win(at, None, sides=tuple(replace(side, decisions=decisions[id], **counts) for side, id in sides))
    a, b, c = figures("report", tmp_path)["usage"]
    assert [a["reported"][key] for key in ("cost", "input_tokens", "median_seconds")] == [1.0, 400, 2.0]
    assert [b["reported"][key] for key in ("cost", "known_cost", "unpriced")] == [None, 1.0, 4]
    assert c == {"id": "c", "choices": 24, "by_clock": 4, "fallbacks": 8, "seconds_per_choice": 0.5, "reported": None}
    rows = csv.DictReader(bench("report", tmp_path, "--table", "usage").stdout.splitlines())
    assert [row["Cost $"] for row in rows] == ["1.0", "unknown"]


def test_each_switch_gets_its_own_paired_effect(tmp_path):
    swept = [{"notes": notes, "depth": depth} for notes in (False, True) for depth in (1, 2)]
    arms = {f"m{number}": Entrant(f"m{number}", "random", "m", it) for number, it in enumerate(swept)}
    run = Scripted(tmp_path, [*arms.values(), "z"], games=40, opponents=["z"])
    run.fill(lambda at: min(at.entrants) if at.index % 2 or arms[min(at.entrants)].swept["notes"] else "z")
    effects = [
        (it["switch"], it["value"], it["games"], it["difference"]) for it in figures("report", tmp_path)["ablations"]
    ]
    assert [(*it[:3], it[3]["mean"], it[3]["seeds"], it[3]["verdict"]) for it in effects] == [
        ("notes", True, 160, 0.5, 40, "better"),
        ("depth", 2, 160, 0, 40, "cannot tell"),
    ]


def test_a_sweep_that_met_only_itself_is_judged_head_to_head(tmp_path):
    Scripted(tmp_path, [Entrant(id, "random", "m", {"x": id}) for id in "ab"]).fill(first_wins)
    (effect,) = figures("report", tmp_path)["ablations"]
    assert (effect["basis"], effect["difference"]["mean"]) == ("each other", -1)


@pytest.mark.parametrize("name", ["r.txt", "r.json", "r.md", "r.csv", "r.html"])
def test_a_run_with_no_games_is_reported_and_no_name_commands_a_terminal(tmp_path, name):
    Scripted(tmp_path, ["a\x1b[2J", "b"])
    assert bench("report", tmp_path, "--out", tmp_path / name).exit_code == 0
    text = (tmp_path / name).read_text("utf-8")
    opening = {"txt": tmp_path.name, "json": "{", "md": "# ", "csv": "Entrant,", "html": "<!doctype"}[name[2:]]
    assert text.startswith(opening) and "incomplete" in text and "\x1b" not in text


def test_mistakes_are_explained(tmp_path):
    run = Scripted(tmp_path / "run", "ab").fill(first_wins)
    for words, message in [
        ([tmp_path], "not a run folder"),
        ([run.path, "--json", "--csv"], "Choose one"),
        ([run.path, "--table", "nope"], "head-to-head"),
        ([run.path, "--out", tmp_path], "Cannot write"),
        ([run.path, "--out", run.folder.manifest], "a run's own files"),
        ([run.path, "--out", run.folder.results / "x.json"], "a run's own files"),
    ]:
        result = bench("report", *words)
        assert result.exit_code and message in result.stderr
