import pytest

from arena.engine.formats import UnknownFormatError
from arena.engine.teams import check_team
from tests.teams.pastes import PASTE, edited, problems_of


def test_a_missing_level_is_the_formats():
    assert [pokemon.level for pokemon in check_team(PASTE, "kanto").sets] == [50] * 6


def test_a_move_from_an_earlier_generation_is_legal():
    assert "toxic" in check_team(edited("- Curse", "- Toxic"), "kanto").sets[0].moves


def test_evs_may_add_up_to_510():
    assert sum(check_team(edited("4 Def", "6 Def"), "kanto").sets[0].evs) == 510


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        (
            "Level: 50",
            "Level: 100",
            3,
            'kanto is played at level 50, not 100. Write "Level: 50" or leave the line out.',
        ),
        ("4 Def", "7 Def", 6, "EVs add up to 510 at most, not 511."),
        ("252 HP", "253 HP", 6, "HP EVs go up to 252, not 253."),
        ("0 Spe", "32 Spe", 8, "Spe IVs go up to 31, not 32."),
        ("Careful", "Carefull", 7, 'Unknown nature "Carefull". Did you mean Careful?'),
        ("Thick Fat", "Levitate", 2, "Snorlax cannot have Levitate. It can have Immunity, Thick Fat or Gluttony."),
        ("Ability: Thick Fat\n", "", 1, 'Snorlax needs an "Ability:" line, with Immunity, Thick Fat or Gluttony.'),
        ("Leftovers", "Leftover", 1, 'Unknown item "Leftover". Did you mean Leftovers?'),
        ("- Curse", "- Spore", 11, "Snorlax cannot learn Spore. The nearest allowed name is Snore."),
        ("- Curse", "- Rest", 12, "Rest is already on line 11. A Pokémon knows a move once."),
        ("- Rest", "- Rest\n- Surf", 13, "Snorlax has 5 moves, and can have 4."),
        ("Gengar", "Misdreavus", 33, "Misdreavus is not in kanto, which has species 1 to 151."),
        ("Gengar", "Gengar-Mega", 33, "Gengar-Mega is not in kanto, which has no other forms. Did you mean Gengar?"),
        ("Starmie", "Starmie (M)", 37, "Starmie has no gender."),
        ("Nidoran-F", "Nidoran♀ (M)", 29, "Nidoran-F is always female."),
        ("Nidoran-F @ Eviolite\nAbility: Poison Point", "Gengar", 32, "Gengar is already on line 29. A team has one"),
        ("Gengar\n- Will-O-Wisp\n- Shadow Ball", "", None, "A kanto team has 6 Pokémon, and this one has 5."),
        ("- Thunderbolt", "Mew\n- Surf", 43, "A kanto team has 6 Pokémon, and this one has 7."),
        ("- Curse", "- Hidden Power [Ice]", 11, "Hidden Power is not in Generation 9."),
        ("Leftovers", "Thick Club", 1, "Thick Club is not in Generation 9."),
    ],
)
def test_each_rule(old, new, line, message):
    [problem] = problems_of(edited(old, new))
    assert problem[0] == line and problem[1].startswith(message)


def test_a_near_name_that_is_legal_comes_first():
    assert problems_of(edited("- Curse", "- Sporre")) == [
        (11, 'Unknown move "Sporre". The nearest name is Spore, which is not allowed here.')
    ]
    # Thunder Fang is nearer, but Snorlax does not learn it.
    assert problems_of(edited("- Curse", "- Thunder Fan")) == [
        (11, 'Unknown move "Thunder Fan". Did you mean Thunder?')
    ]


def test_every_problem_comes_at_once_in_line_order():
    paste = edited("Gengar\n", "Gengra\n").replace("Shadow Ball", "Shadow Bal").replace("Thick Fat", "Thik Fat")
    paste = paste.replace("30 SpD", "30 Luck").replace("- Surf", "- Earthquake")
    assert [line for line, _ in problems_of(paste)] == [2, 18, 33, 35, 41]


def test_a_format_without_tera_skips_the_tera_type():
    assert check_team(edited("Tera Type: Normal", "Tera Type: Soup"), "kanto").sets[0].tera_type == ""


def test_an_unknown_format():
    with pytest.raises(UnknownFormatError, match="kanto"):
        check_team(PASTE, "johto")
