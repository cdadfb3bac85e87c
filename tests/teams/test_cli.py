import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.engine.teams import check_team, library, write_team
from tests.teams.pastes import PASTE, edited

CANONICAL = write_team(check_team(PASTE, "kanto"))


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, ["team", *map(str, arguments)], input=stdin)


def test_check_prints_the_canonical_paste(tmp_path):
    file = tmp_path / "team.txt"
    file.write_text(f"=== [gen9] Mine ===\n{PASTE}", "utf-8-sig", newline="\r\n")
    result = run("check", file)
    assert (result.exit_code, result.stdout) == (0, CANONICAL)


def test_check_reads_and_writes_utf8_in_any_locale():
    command = [sys.executable, "-c", "from arena.cli import main; main()", "team", "check", "-"]
    paste = edited("Big Bob", "カビゴン").encode()
    result = subprocess.run(command, input=paste, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.stdout.decode() == CANONICAL.replace("Big Bob", "カビゴン")


def test_check_lists_every_problem():
    result = run("check", "-", stdin=edited("Curse", "Cursse").replace("Life Orb", "Life Orbb"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == (
        'line 11: Unknown move "Cursse". Did you mean Curse?\n'
        'line 37: Unknown item "Life Orbb". Did you mean Life Orb?\n'
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        (["check", "no-such-file.txt"], None, "Cannot read 'no-such-file.txt'"),
        (["check", "."], None, "Cannot read '.'"),
        (["check", "-"], PASTE.encode("utf-16"), "not UTF-8"),
        (["check", "-"], PASTE * 100, "over 20,000 characters"),
        (["check", "-", "--format", "johto"], PASTE, "The formats are: kanto"),
        (["list", "--format", "johto"], None, "The formats are: kanto"),
        (["show", "rian"], None, "Did you mean rain?"),
    ],
    ids=range(7),
)
def test_bad_input_gets_a_message(arguments, stdin, words):
    result = run(*arguments, stdin=stdin)
    assert result.exit_code == 1 and words in result.stderr


def test_list_and_show():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == list(library("kanto"))
    assert check_team(run("show", "rain").stdout, "kanto").sets == library("kanto")["rain"].sets
