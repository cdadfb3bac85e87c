import json

from typer.testing import CliRunner

from arena.cli.decisions import app
from arena.replay.files import write_replay
from check_recovery import stripped
from tests.lab.decisions.staged import staged

# Bob's Weedle falls before its Thunderbolt, which would have been a mistake. Then each side makes one.
GAME = staged(
    "Dugtrio @ Life Orb: Earthquake, Slash",
    "Weedle: Thunderbolt, Pound; Pidgeot: Thunderbolt, Pound",
    *("earthquake/thunderbolt", "-/switch 2", "earthquake/thunderbolt"),
)


def decisions(path, *options):
    return CliRunner().invoke(app, [str(path), "--workers", "1", *options])


def test_the_command_scores_what_it_recovers_and_reports_its_coverage(tmp_path):
    write_replay(tmp_path / "a.replay", stripped(GAME, turn_starts=True))
    result = decisions(tmp_path / "a.replay", "--analysis", "mistakes,luck", "--json")
    assert result.exit_code == 0, result.output
    summary = json.loads(result.stdout)
    assert summary["recovery"]["players"] == [
        {"player": "Ann", "forced": 0, "recovered": 2, "ambiguous": 0, "coverage": 1.0},
        {"player": "Bob", "forced": 1, "recovered": 1, "ambiguous": 1, "coverage": 0.5},
    ]
    players = summary["analyses"]["mistakes"]["players"]
    assert [(it["choices"], it["charged"]) for it in players] == [(2, 1), (1, 1)]
    assert "Recovered choices" in decisions(tmp_path / "a.replay", "--analysis", "mistakes").stdout


def test_a_record_with_its_choices_has_no_coverage_to_report(tmp_path):
    write_replay(tmp_path / "a.replay", GAME.record)
    summary = json.loads(decisions(tmp_path / "a.replay", "--analysis", "mistakes", "--json").stdout)
    assert summary["recovery"] is None
    assert [(it["choices"], it["charged"]) for it in summary["analyses"]["mistakes"]["players"]] == [(2, 1), (2, 2)]


def test_a_record_that_cannot_be_recovered_is_skipped_with_the_reason(tmp_path):
    record = stripped(GAME, turn_starts=True)
    del record.steps[1]
    write_replay(tmp_path / "a.replay", record)
    result = decisions(tmp_path / "a.replay", "--analysis", "mistakes", "--json")
    assert result.exit_code == 1
    assert "No legal choices" in json.loads(result.stdout)["skipped"][0]["why"]
