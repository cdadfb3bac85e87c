"""`arena bench verify`, `ledger` and `exclude`, and game files as replays, on one real run."""

import json
import os
import shutil
import unicodedata

import pytest
from typer.testing import CliRunner

from arena.cli import app

CONFIG = """
teams = ["rain"]
games_per_team = 4
entrants = [{id = "a", agent = "heuristic"}, {id = "b", agent = "random"}, {id = "c", agent = "random"}]
"""
GAME = "a--b--rain--0000"


def arena(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    (folder / "bench.toml").write_text(CONFIG)
    assert arena("bench", "run", folder / "bench.toml", "--out", folder / "out", "--workers", 1).exit_code == 0
    return folder / "out"


@pytest.fixture
def out(played, tmp_path):
    return shutil.copytree(played, tmp_path / "out")


def path_of(out, name=GAME):
    return out / "games" / f"{name}.json"


def load(out, name=GAME):
    return json.loads(path_of(out, name).read_bytes())


def save(out, game, name=GAME):
    path_of(out, name).write_text(json.dumps(game))


def audit(out):
    result = arena("bench", "verify", out, "--json")
    return result.exit_code, json.loads(result.stdout)


def rejections(out, *names):
    """Of these games. The rest are removed, to be quick."""
    for path in (out / "games").iterdir():
        if path.stem not in names:
            path.unlink()
    status, found = audit(out)
    assert (status, found["ok"]) == (1, False)
    return {it["file"].removeprefix("games/").removesuffix(".json"): it["why"] for it in found["rejected"]}


def rows(out, sql):
    return json.loads(arena("bench", "ledger", out, sql, "--json").stdout)["rows"]


def test_an_honest_run_is_verified_and_a_gap_is_shown(out):
    assert arena("bench", "verify", out).stdout.endswith("12 verified of 12 planned games.\n")
    path_of(out).unlink()
    status, found = audit(out)
    assert (status, found["ok"], found["complete"], found["missing"]) == (3, True, False, [GAME])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it.update(winner="p2" if it["winner"] == "p1" else "p1"), "recorded result"),
        (lambda it: it.update(reason="resigned"), "recorded result"),
        (lambda it: it.update(seed=7), "seed"),
        (lambda it: it.update(withheld=True), "withheld"),
        (lambda it: it.update(team=it["team"] + "\n"), "team"),
        (lambda it: it.update(steps=[1]), "cannot be read"),
        (lambda it: it["steps"].pop(), "final state"),
        (lambda it: it["sides"][0].update(fallbacks=1), "counts"),
        (lambda it: it["sides"][0].update(identity="0"), "settings"),
        (lambda it: it["stamp"].update(protocol="arena/v1"), "claims arena/v1"),
        (lambda it: it["stamp"].update(protocol="arena/v1", deviations=[]), "claims arena/v1"),
        (lambda it: it["stamp"].update(dirty=True, attributable=True), "attributable"),
        (lambda it: it.clear(), "damaged"),
    ],
)
def test_a_doctored_game_is_rejected(out, change, words):
    game = load(out)
    change(game)
    save(out, game)
    ((name, why),) = rejections(out, GAME).items()
    assert name == GAME and words in why


@pytest.mark.parametrize(
    ("source", "target", "relabelled", "words"),
    [
        (GAME, "b--a--rain--0000", (), "copied or renamed"),
        (GAME, "a--b--rain--0001", ("at",), "seed"),
        (GAME, "b--a--rain--0000", ("at",), "settings"),
        (GAME, "a--c--rain--0000", ("at",), "same playing"),
    ],
)
def test_a_copy_is_rejected(out, source, target, relabelled, words):
    save(out, load(out, source) | {key: load(out, target)[key] for key in relabelled}, target)
    assert words in rejections(out, source, target)[target]


def test_a_copy_with_every_label_rewritten_is_not_what_the_baselines_choose(out):
    target = "b--a--rain--0000"
    game, own = load(out) | {"began": 1, "ended": 2}, load(out, target)
    for side, theirs in zip(game["sides"], own["sides"], strict=True):
        side.update(profile=theirs["profile"], identity=theirs["identity"])
    save(out, game | {"at": own["at"]}, target)
    assert "does not make there" in rejections(out, target)[target]


def test_games_outside_the_plan_and_a_false_claim_of_v1_are_rejected(out):
    manifest = json.loads((out / "manifest.json").read_bytes())
    manifest["config"]["games_per_team"] = 2
    manifest["stamp"].update(protocol="arena/v1", deviations=[])
    (out / "manifest.json").write_text(json.dumps(manifest))
    found = rejections(out, GAME, "a--b--rain--0001")
    assert "claims arena/v1" in found.pop("manifest")
    assert found == {"a--b--rain--0001": "It is no game of this run's plan."}


def test_an_invented_early_stop_is_rejected(out):
    manifest = json.loads((out / "manifest.json").read_bytes())
    manifest["early_stops"] = [{"entrants": ["a", "b"], "pairs": 1, "verdict": "better"}]
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert "early stop" in rejections(out, GAME)["manifest"]


def test_a_game_file_is_shown_exported_and_verified(out, tmp_path):
    assert "faints" in arena("replay", path_of(out)).stdout
    assert arena("export", path_of(out), "--out", tmp_path).exit_code == 0
    assert arena("verify", path_of(out), tmp_path / f"{GAME}.replay").stdout == "2 of 2 battles verified.\n"
    save(out, load(out) | {"seed": 0, "withheld": True})
    for command in ("replay", "export", "verify"):
        result = arena(command, path_of(out))
        assert result.exit_code == 1 and "withheld" in result.output


def test_the_ledger_follows_the_folder(out):
    score = f"SELECT score FROM measured WHERE game = '{GAME}' AND entrant = 'a'"
    assert rows(out, "SELECT count(*), sum(score), min(source) FROM measured") == [[24, 12, "engine"]]
    ((before,),) = rows(out, score)
    path, times = path_of(out), path_of(out).stat()
    seats = (b'"winner":"p1"', b'"winner":"p2"')[:: 1 if before else -1]
    path.write_bytes(path.read_bytes().replace(*seats))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert rows(out, score) == [[1 - before]]
    path.unlink()
    assert rows(out, score) == []
    (out / "ledger.sqlite").write_text("damaged" * 100)
    assert rows(out, "SELECT count(*) FROM attempts") == [[22]]


def test_what_an_agent_reports_is_kept_apart(out):
    game = load(out)
    decision = {"request": 1, "turn": 1, "choice": "", "by": "model", "seconds": 1, "input_tokens": 5, "cost": 0.25}
    game["sides"][0]["decisions"] = [decision, decision]
    save(out, game)
    assert rows(out, "SELECT entrant, source, input_tokens, cost FROM reported") == [["a", "agent", 10, 0.5]]
    assert "no such column" in arena("bench", "ledger", out, "SELECT cost FROM measured").output


@pytest.mark.parametrize(
    "sql", ["DELETE FROM attempts", "ATTACH '{}' AS more", "VACUUM INTO '{}'", "SELECT 1; SELECT 2"]
)
def test_a_query_only_reads(out, tmp_path, sql):
    result = arena("bench", "ledger", out, sql.format(tmp_path / "more.db"))
    assert result.exit_code == 1 and "The query failed" in result.output and not (tmp_path / "more.db").exists()


def test_an_exclusion_is_recorded_and_deletes_nothing(out):
    assert rows(out, "SELECT count(excluded) FROM attempts") == [[0]]
    for wrong in (["--reason", "why"], ["--entrant", "z", "--reason", "why"], ["--entrant", "a", "--reason", " "]):
        assert arena("bench", "exclude", out, *wrong).exit_code == 1
    assert "4 games" in arena("bench", "exclude", out, "--entrant", "a", "--index", 0, "--reason", "Outage").stdout
    assert rows(out, "SELECT excluded, count(*) FROM attempts GROUP BY 1") == [[None, 16], ["Outage", 8]]
    assert "Outage" in arena("bench", "report", out).stdout
    assert len(list((out / "games").iterdir())) == 12


def test_a_folder_whose_disk_took_accents_apart_resumes_and_verifies(tmp_path):
    (tmp_path / "bench.toml").write_text(CONFIG.replace('"a"', '"Zoé"').replace("= 4", "= 2"), "utf-8")
    run = ("bench", "run", tmp_path / "bench.toml", "--out", tmp_path / "out", "--workers", 1)
    assert arena(*run).exit_code == 0
    for path in list((tmp_path / "out/games").iterdir()):
        path.rename(path.with_name(unicodedata.normalize("NFD", path.name)))
    assert arena(*run).exit_code == arena("bench", "verify", tmp_path / "out").exit_code == 0
    assert len(list((tmp_path / "out/games").iterdir())) == 6
