import pytest

from arena.engine.sheet import PokemonSet
from arena.engine.teams import TeamError, library, load_team, pack_team, parse_team
from tests.teams.pastes import PASTE

# As Showdown packs it.
PACKED = "Bob|RotomWash|Leftovers|Levitate|Rest,WillOWisp|Bold|4,,,,,|F|,0,,,,|S|50|3,,,,,Fire]Mew|||-|Rest|||||||"
SETS = (
    PokemonSet(
        "rotomwash", "levitate", ("rest", "willowisp"), "leftovers", "bold",
        (4, 0, 0, 0, 0, 0), (31, 0, 31, 31, 31, 31), 50, "F", "Bob", "Fire",
    ),
    PokemonSet("mew", "synchronize", ("rest",)),
)  # fmt: skip


@pytest.mark.parametrize(
    "text",
    ["{}", "\ufeff{}\r\n", "/utm {}", "```\n{}\n```", "> `{}`", "gen9ou]Folder/Mine|{}", "{}]", '"{}"', "Mine:\n{}"],
)
@pytest.mark.parametrize("copies", [1, 3])
def test_a_packed_team_is_read(text, copies):
    assert parse_team(text.format("]".join([PACKED] * copies))).sets == SETS * copies


def test_it_may_be_broken_after_each_pokemon():
    assert parse_team(PACKED.replace("]", "]\n")).sets == SETS


@pytest.mark.parametrize(
    ("species", "slot", "ability"),
    [
        ("Snorlax", "0", "immunity"),
        ("Snorlax", "1", "thickfat"),
        ("Snorlax", "H", "gluttony"),
        ("Greninja", "H", "protean"),
    ],
)
def test_an_ability_may_be_given_by_its_slot(species, slot, ability):
    assert parse_team(f"{species}|||{slot}|rest|||||||").sets[0].ability == ability


def test_packing_loses_nothing():
    for team in (parse_team(PASTE), *library("gen9ou").values()):
        assert parse_team(pack_team(team)) == team


def test_a_short_one_is_not_taken_for_a_library_name():
    assert load_team("Mew|||0|rest|||||||", "gen9ou").sets[0].species == "mew"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("|S|", "|", "12 fields"),
        ("4,,,,,", "4,,", "six numbers"),
        ("4,,,,,", "x,,,,,", "Cannot read"),
        ("WillOWisp", "Willow", "Did you mean Will-O-Wisp"),
        ("Rest|||||||", "Rest|||||||]Ditto", "cut short"),
    ],
)
def test_a_fault_is_named(old, new, words):
    with pytest.raises(TeamError, match=words):
        parse_team(PACKED.replace(old, new))


def test_one_pokemon_with_a_field_missing_is_told_so():
    with pytest.raises(TeamError, match="12 fields"):
        parse_team("Mew|||0|rest||||||")
