from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.engine.formats import BUILT_IN, Format, FormatError, UnknownFormatError, get_format
from arena.engine.teams import library
from arena.engine.teams.allowed import species_pool
from arena.lab.formats import open_format


def test_the_built_in_formats():
    rules = [get_format(id) for id in BUILT_IN]
    assert [(it.level, it.sleep_clause, it.preview, it.tera, it.generated) for it in rules] == [
        (50, True, False, False, False),
        (100, True, False, True, True),
        (100, False, True, True, False),
        (100, False, True, True, False),
    ]
    assert len(species_pool(rules[0])) == 151 and rules[2].bans_dated == "2026-06-18"
    assert [msgspec.json.decode(msgspec.json.encode(it), type=Format) for it in rules] == rules


def test_a_file_changes_only_what_it_states(write_format):
    write_format('extends = "gen9ou"\ntera = false\n[bans]\nspecies = ["Great Tusk"]', "parent.toml")
    rules = open_format(write_format('extends = "parent.toml"\nlevel = 50\n[unbans]\nmoves = ["baton pass"]'))
    assert (rules.level, rules.tera, rules.preview, rules.species_clause) == (50, False, True, True)
    assert {"greattusk", "mewtwo"} <= set(rules.banned_species)
    assert set(get_format("gen9ou").banned_moves) - set(rules.banned_moves) == {"batonpass"}
    assert get_format(rules.id) == rules


def test_it_borrows_the_library_teams_that_it_allows(write_format):
    rules = open_format(write_format('extends = "gen9ou"\nteam_size = 3\n[bans]\nspecies = ["Gliscor"]'))
    teams = library(rules.id)
    assert set(library("gen9ou")) - set(teams) == {"balance"}
    assert {len(team.sets) for team in teams.values()} == {3}


def test_a_file_as_windows_saves_it(write_format):
    path = Path(write_format("level = 5\n"))
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert open_format(str(path)).level == 5


def test_get_format_reads_no_file(write_format):
    with pytest.raises(UnknownFormatError):
        get_format(write_format(""))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("levle = 5", "Did you mean 'level'"),
        ("level = 101", "<= 100"),
        ("[bans]\ntera = false", "inside [bans]"),
        ('[bans]\nmoves = ["Sporre"]', "Did you mean 'spore'"),
        ('[bans]\ndated = "June"', "as a day"),
        ('[unbans]\nitems = ["Leftovers"]', "not on the list"),
        ('extends = "gen8ou"', "Unknown format 'gen8ou'"),
        ('extends = "mine.toml"', "circle"),
        ("tera = \u201cno\u201d", "plain quotes"),
        ('[pool]\nspecies = ["Mew"]\n[clauses]\nspecies = true', "too few species"),
        ('extends = "gen9randombattle"\n[pool]\nspecies = ["Mew"]', "too few Random Battle sets"),
    ],
)
def test_a_fault_is_named(write_format, text, words):
    with pytest.raises(FormatError, match=r"mine\.toml") as error:
        open_format(write_format(text))
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [('id = "a"', "version = 1"), ('version = 1\nid = "kanto"', "Another format"), ("version = 1", "needs `id`")],
)
def test_a_file_needs_a_version_and_an_id_of_its_own(tmp_path, text, words):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(FormatError, match=words):
        open_format("a.toml", tmp_path)


def test_the_commands_take_a_file(write_format):
    def run(*words, stdin=None):
        return CliRunner().invoke(app, words, input=stdin)

    assert [line.split()[0] for line in run("formats").stdout.splitlines()] == list(BUILT_IN)
    file = write_format('extends = "gen9customgame"\n[bans]\nmoves = ["Rest"]')
    assert "Banned moves  Rest" in run("formats", file).stdout
    refused = run("team", "check", "-", "--format", file, stdin="Mew\n- Rest")
    assert refused.exit_code == 1 and "line 2: Rest is banned" in refused.output
    assert run("team", "list", "--format", "gen9randombattle").exit_code == 0
