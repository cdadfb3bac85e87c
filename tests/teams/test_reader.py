import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.engine.sheet import PokemonSet
from arena.engine.teams import TeamError, check_team, parse_team, write_team
from tests.teams.pastes import PASTE, edited, problems_of


def read_one(text):
    [pokemon] = parse_team(f"{text}\n- Rest").sets
    return pokemon


def test_reads_every_field():
    team = parse_team(PASTE)
    assert [s.species for s in team.sets] == ["snorlax", "mrmime", "farfetchd", "nidoranf", "gengar", "starmie"]
    assert team.sets[0] == PokemonSet(
        "snorlax",
        "thickfat",
        ("bodyslam", "doubleedge", "curse", "rest"),
        item="leftovers",
        nature="careful",
        evs=(252, 0, 4, 0, 252, 0),
        ivs=(31, 31, 31, 31, 31, 0),
        level=50,
        gender="M",
        nickname="Big Bob",
        tera_type="Normal",
    )
    assert team.sets[4] == PokemonSet("gengar", "cursedbody", ("willowisp", "shadowball"))


def test_does_not_judge_legality():
    pokemon = read_one("Deoxys-Attack (M) @ Thick Club\nAbility: Levitate\nLevel: 72\nEVs: 255 HP / 255 Atk / 9 Spe")
    assert (pokemon.species, pokemon.item, pokemon.ability) == ("deoxysattack", "thickclub", "levitate")
    assert (pokemon.level, pokemon.evs) == (72, (255, 255, 0, 0, 0, 9))


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("Mew (Snorlax)", ("Mew", "snorlax", "", "")),
        ("Bob (the big) (Snorlax) (F) @ Leftovers", ("Bob (the big)", "snorlax", "F", "leftovers")),
        ("me @ home (Snorlax)", ("me @ home", "snorlax", "", "")),
        ("Mew @ home (Snorlax) @ Leftovers", ("Mew @ home", "snorlax", "", "leftovers")),
        ("[ace] :) (Snorlax)", ("[ace] :)", "snorlax", "", "")),
        ("(M) (Snorlax)", ("(M)", "snorlax", "", "")),
        ("Level: 5 (Snorlax)", ("Level: 5", "snorlax", "", "")),
        ("Mother Nature (Venusaur)", ("Mother Nature", "venusaur", "", "")),
        ("#1 Fan (Snorlax)", ("#1 Fan", "snorlax", "", "")),
        ("-Bob- (Snorlax)", ("-Bob-", "snorlax", "", "")),
        ("Snorlax(f)@leftovers", ("", "snorlax", "F", "leftovers")),
        ("Snorlax ♂ @ No Item", ("", "snorlax", "M", "")),
        ("Snorlax (Female) @", ("", "snorlax", "F", "")),
        ("Snorlax @ (none)", ("", "snorlax", "", "")),
        ("Nidoran♀", ("", "nidoranf", "", "")),
        ("Nidoran ♂\ufe0f @ Eviolite", ("", "nidoranm", "", "eviolite")),
        ("Nidoran♀ (F)", ("", "nidoranf", "F", "")),
        ("Nidoran (M)", ("", "nidoranm", "M", "")),
        ("Spike (Nidoran♂)", ("Spike", "nidoranm", "", "")),
        ("FLABÉBÉ", ("", "flabebe", "", "")),
        ("Type: Null", ("", "typenull", "", "")),
        ("Gastrodon (Gastrodon-East) (F)", ("Gastrodon", "gastrodoneast", "F", "")),
    ],
)
def test_first_line(head, expected):
    pokemon = read_one(head)
    assert (pokemon.nickname, pokemon.species, pokemon.gender, pokemon.item) == expected


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Trait: Gluttony", "ability", "gluttony"),
        ("Ability :Gluttony.", "ability", "gluttony"),
        ("Item: Leftovers", "item", "leftovers"),
        ("Gender: female", "gender", "F"),
        ("Nature: Bold", "nature", "bold"),
        ("Bold", "nature", "bold"),
        ("Bold Nature (+Def, -Atk)", "nature", "bold"),
        ("Lv. 7", "level", 7),
        ("EVs:", "evs", (0, 0, 0, 0, 0, 0)),
        ("EVs 252HP, 4 Sp. Atk, 8 Speed.", "evs", (252, 0, 0, 4, 0, 8)),
        ("EVs: HP 4 / Special Defense 8", "evs", (4, 0, 0, 0, 8, 0)),
        ("EVs: 4 Spd / 8 Spe", "evs", (0, 0, 0, 0, 4, 8)),
        ("Moves:\n-\n- Nature Power", "moves", ("naturepower", "rest")),
    ],
)
def test_other_spellings(line, field, value):
    assert getattr(read_one(f"Snorlax\n{line}"), field) == value


@pytest.mark.parametrize(
    ("header", "name"),
    [("=== [gen9] Folder/My team ===", "My team"), ("===Rain===", "Rain"), ("=== [gen9ou] ===", "")],
)
def test_header_names_the_team(header, name):
    team = parse_team(f"{header}\n\n{PASTE}")
    assert (team.name, team.sets) == (name, parse_team(PASTE).sets)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("- Surf", "- Surf / Hydro Pump", 41, "more than one move"),
        ("- Surf", "- Thunder / Wave", 41, "more than one move"),
        ("- Surf", "- Surf or Scald", 41, "more than one move"),
        ("- Surf", "- Surf (Golem)", 41, "Unknown move"),
        ("- Surf", "- Surf или Ожог", 41, "Unknown move"),
        ("- Thunderbolt", "Thunderblot", 43, "Did you mean Thunderbolt?"),
        ("- Thunderbolt", "* Thunderblot", 43, 'Unknown move "Thunderblot"'),
        ("@ Life Orb", "@ Life Orb / Leftovers", 37, "more than one item"),
        ("Careful Nature", "Careful / Impish Nature", 7, "more than one nature"),
        ("Careful Nature", "Careful Natrue", 7, '"Bold Nature"'),
        ("Careful Nature", "Careful Nature\nBold Nature", 8, "already has its Nature on line 7"),
        ("Level: 50", "Levle: 50", 3, 'Did you mean "Level:"?'),
        ("Level: 50", "Level: 0", 3, "not a level"),
        ("Level: 50", "Level: fifty", 3, "not a level"),
        ("Level: 50", "Item: Life Orb", 3, "already holds Leftovers"),
        ("Level: 50", "Gender: F", 3, "already marked (M)"),
        ("Shiny: Yes", "Shiny: Yes IVs: 0 Atk", 4, "holds more than its Shiny"),
        ("4 Def", "-4 Def", 6, 'Cannot read "-4 Def"'),
        ("4 Def", "4 Deff", 6, "Did you mean Def?"),
        ("4 Def", "4 HP", 6, "HP is given twice"),
        ("252 SpD", "252 Spd", 6, "Write Spe or SpD"),
        ("/ 252 SpD", "/\n252 SpD", 7, 'Cannot read "252 SpD"'),
        ("Nidoran-F", "Nidoran", 29, "Nidoran-F or Nidoran-M"),
        ("Gengar", "Gengra", 33, "Did you mean Gengar?"),
        ("(Snorlax)", "(Snorlaks)", 1, "Did you mean Snorlax?"),
        ("- Toxic\n", "", 29, "Nidoran-F has no moves"),
        ("- Thunderbolt", "Sent from my phone", 43, "Remove it"),
        ("Big Bob", "Level: 50\nBig Bob", 1, "before the first Pokémon"),
    ],
)
def test_one_fault_gives_one_problem(old, new, line, words):
    [problem] = problems_of(edited(old, new))
    assert problem[0] == line and words in problem[1]
    with pytest.raises(TeamError, match=f"line {line}: "):
        parse_team(edited(old, new))


@pytest.mark.parametrize(
    ("paste", "line", "words"),
    [
        ("", None, "No Pokémon found"),
        ("hello\nthere", None, "No Pokémon found"),
        (f"=== A ===\n{PASTE}=== B ===\n{PASTE}", 45, "A second team"),
        ("Bob|Snorlax|Leftovers|ThickFat|Rest|Adamant|252,4,,,,|M|||]" * 6, 1, "packed team"),
        ('[{"name": "", "species": "Mew"}]', 1, "JSON"),
        (PASTE.replace("\n", " "), 1, "lost its line breaks"),
    ],
)
def test_text_that_is_not_one_paste(paste, line, words):
    [problem] = problems_of(paste)
    assert problem[0] == line and words in problem[1]


def test_messages_hold_short_printable_text():
    [(_, message)] = problems_of(edited("Surf", "\x1b]0;\x07\u202e" + "z" * 150))
    assert message == f'Unknown move "]0;{"z" * 37}...".'


def test_stops_after_a_hundred_problems():
    problems = problems_of("Mew\n" + "EVs: " + "x/" * 90 + "\nIVs: " + "x/" * 90)
    assert len(problems) == 101 and problems[-1] == (None, "Stopped after 100 problems.")


def test_the_error_crosses_processes():
    with pytest.raises(TeamError) as caught:
        parse_team("Mew")
    assert str(pickle.loads(pickle.dumps(caught.value))) == "line 1: Mew has no moves."


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(PASTE)), st.integers(0, 9), st.text(st.sampled_from("()@-:/=`*_>\n 1♀") | st.characters()))
def test_damaged_text_gives_a_stable_team_or_printable_problems(place, cut, noise):
    try:
        team = check_team(PASTE[:place] + noise + PASTE[place + cut :], "kanto")
    except TeamError as error:
        assert error.problems and all(problem.message.isprintable() for problem in error.problems)
    else:
        assert check_team(write_team(team), "kanto") == team
