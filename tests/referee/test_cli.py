import json

import msgspec
import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.engine import start, view
from arena.engine.teams import library_team
from arena.referee import rulebook
from tests.teams.pastes import PASTE

DUEL = ["--p1", "Rhydon", "--p2"]


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, ["rules", *map(str, arguments)], input=stdin)


@pytest.mark.parametrize(
    ("foe", "code", "verdict"),
    [("Weezing, Stench, no item", 0, "legal"), ("Zapdos, no item", 1, "illegal"), ("Weezing", 2, "cannot-adjudicate")],
)
def test_the_verdict_is_the_exit_code_and_the_first_line(foe, code, verdict):
    plain, coded = (run("ask", "--effect", "earthquake", *DUEL, foe, *more) for more in ([], ["--json"]))
    ruling = json.loads(coded.stdout)
    assert (plain.exit_code, coded.exit_code) == (code, code)
    assert plain.stdout.splitlines()[0] == ruling["verdict"] == verdict
    assert str(rulebook.RULES[ruling["citations"][0]]) in plain.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--bogus"],
        ["--at-least", "half"],
        ["--effect"],
        ["--effect", "Surf"],
        ["--effect", "Surf", "--hit", "Surf", *DUEL, "Mew"],
        ["--effect", "Surf", "--knocks-out", *DUEL, "Mew"],
        ["--damage", "Surf", "--at-least", "nan", *DUEL, "Mew"],
        ["--order", "Surf", *DUEL, "Mew"],
        ["--team", "no-such-file"],
        ["-"],
    ],
)
def test_no_mistake_of_usage_looks_like_a_verdict(arguments):
    result = run("ask", *arguments, stdin="{")
    assert (result.exit_code, result.stdout) == (3, "")
    assert result.stderr and "Traceback" not in result.stderr


def test_a_fault_of_ours_does_not_look_like_a_verdict_either(monkeypatch):
    monkeypatch.setattr("arena.referee.rule_on", lambda question: 1 / 0)
    assert run("ask", "--effect", "Surf", *DUEL, "Mew").exit_code == 3


def test_questions_and_teams_are_read_as_windows_saves_them(tmp_path):
    question = json.dumps({"ask": "team", "paste": PASTE}, indent=1)
    for flags, text in (([], question), (["--team"], PASTE)):
        (tmp_path / "file").write_text(text, "utf-8-sig", newline="\r\n")
        assert run("ask", *flags, tmp_path / "file").exit_code == 0
        assert run("ask", *flags, "-", stdin=text).exit_code == 0


def test_a_position_is_a_view_a_request_or_a_line_for_sim():
    team = library_team("rain", "kanto")
    seen = msgspec.to_builtins(view(start("kanto", team, team, 0)[0], 0))
    script = {"id": 1, "format": "kanto", "teams": [PASTE, PASTE], "luck": 0.4, "steps": []}
    for position in (seen, {"type": "request", "id": 1, "view": seen, "legal": ["move surf", "switch 2"]}, script):
        codes = [run("ask", "--position", "-", "--choice", f"switch {n}", stdin=json.dumps(position)) for n in (2, 1)]
        assert [it.exit_code for it in codes] == [0, 1]


def test_book_prints_every_rule():
    assert [line for line in run("book").stdout.splitlines() if line[2:3].isdigit()] == [
        str(rule) for rule in rulebook.RULES.values()
    ]
