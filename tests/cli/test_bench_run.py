from typer.testing import CliRunner

from arena.cli import app
from tests.lab.bench.entrants import config_text, spec


def arena(*arguments):
    return CliRunner().invoke(app, ["bench", "run", *map(str, arguments)])


def test_a_dry_run_prints_the_plan_and_writes_nothing(tmp_path):
    result = arena("arena/v1", "--dry-run", "--out", tmp_path / "out")
    assert result.exit_code == 0
    assert "heuristic against search-1k: 400 games" in result.stdout
    assert result.stdout.endswith("2,400 games: 0 played, 2,400 to play.\n")
    assert not (tmp_path / "out").exists()


def test_a_refusal_exits_with_2_and_missing_games_with_1(tmp_path):
    config = tmp_path / "bench.toml"
    config.write_text(config_text({"a": spec("Fails"), "b": "random"}, "split = 'held-out'"))
    refused = arena(config, "--out", tmp_path / "out")
    assert (refused.exit_code, "--held-out" in refused.stderr) == (2, True)
    failed = arena(config, "--out", tmp_path / "out", "--held-out", "--workers", 1)
    assert (failed.exit_code, "Games with no result: 2." in failed.stderr) == (1, True)
