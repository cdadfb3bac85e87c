import pytest

from arena.engine.teams import TeamError, check_team, library, write_team


def paste(head, ability, *lines):
    return "\n".join([head, f"Ability: {ability}", *(lines or ["- Rest"])]) + "\n"


MEW = paste("Mew", "Synchronize")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (paste("Koraidon", "Orichalcum Pulse"), "Koraidon is banned in gen9ou."),
        (paste("Zamazenta @ Rusted Shield", "Dauntless Shield"), "Zamazenta-Crowned is banned in gen9ou."),
        (paste("Ogerpon @ Hearthflame Mask", "Defiant"), "Ogerpon-Hearthflame is banned in gen9ou."),
        (paste("Garchomp", "Sand Veil"), "Sand Veil is banned in gen9ou."),
        (paste("Mew @ King's Rock", "Synchronize"), "King's Rock is banned in gen9ou."),
        (paste("Amoonguss", "Regenerator", "- Spore"), "Spore is banned in gen9ou."),
        (paste("Garchomp", "Rough Skin", "- Toxic"), "Garchomp cannot learn Toxic."),
        (paste("Caterpie", "Run Away"), "Caterpie is not in gen9ou: no team in Generation 9 can bring it."),
        (paste("Ogerpon-Wellspring", "Water Absorb"), "Ogerpon-Wellspring must hold Wellspring Mask."),
        (paste("Keldeo-Resolute", "Justified"), "Keldeo-Resolute must know Secret Sword."),
        (paste("Ogerpon", "Defiant", "Tera Type: Fire", "- Rest"), "The Tera type of Ogerpon is always Grass."),
        (paste("Mew", "Synchronize", "Tera: Fier", "- Rest"), 'Unknown Tera type "Fier". Did you mean Fire?'),
        (
            paste("Raging Bolt", "Protosynthesis", "IVs: 0 Atk", "- Rest"),
            "The Atk IVs of Raging Bolt are always 20 or 31.",
        ),
        (
            paste("Rotom-Wash", "Levitate") + paste("Rotom-Heat", "Levitate"),
            "Rotom-Heat is already on line 1, as Rotom-Wash. A team has one of each species.",
        ),
        (paste("Pikachu (Mew)", "Synchronize"), 'The nickname "Pikachu" is the name of another species.'),
        (paste("Al (Mew)", "Synchronize") + paste("Al (Rotom)", "Levitate"), 'The nickname "Al" is given twice.'),
    ],
)
def test_gen9ou_refuses(text, message):
    with pytest.raises(TeamError) as error:
        check_team(text, "gen9ou")
    [problem] = error.value.problems
    assert problem.message.startswith(message)


@pytest.mark.parametrize(
    ("format_id", "text", "brought"),
    [
        ("gen9ou", paste("Gastrodon-East", "Storm Drain"), ("gastrodoneast", "stormdrain", ("rest",))),
        ("gen9ou", paste("Minior-Meteor", "Shields Down"), ("minior", "shieldsdown", ("rest",))),
        ("gen9ou", paste("Ogerpon @ Wellspring Mask", "Water Absorb"), ("ogerponwellspring", "waterabsorb", ("rest",))),
        ("gen9customgame", paste("Terapagos-Terastal", "Tera Shell"), ("terapagos", "terashift", ("rest",))),
        (
            "gen9customgame",
            paste("Zacian-Crowned @ Rusted Sword", "Intrepid Sword", "- Behemoth Blade"),
            ("zacian", "intrepidsword", ("ironhead",)),
        ),
        ("gen9customgame", paste("Caterpie", "Huge Power", "- Spore"), ("caterpie", "hugepower", ("spore",))),
    ],
)
def test_the_set_that_is_brought(format_id, text, brought):
    [it] = check_team(text, format_id).sets
    assert (it.species, it.ability, it.moves) == brought


def test_a_custom_game_has_no_clause_but_only_generation_9s_effects():
    team = check_team(MEW + "Level: 5\nTera Type: stellar\n" + MEW, "gen9customgame")
    assert [(it.level, it.tera_type) for it in team.sets] == [(5, "Stellar"), (100, "")]
    with pytest.raises(TeamError, match="Wonder Guard is not in Generation 9"):
        check_team(paste("Mew", "Wonder Guard"), "gen9customgame")


@pytest.mark.parametrize("format_id", ["gen9ou", "gen9customgame"])
def test_the_library_is_legal(format_id):
    assert [len(check_team(write_team(team), format_id).sets) for team in library(format_id).values()] == [6] * 8
