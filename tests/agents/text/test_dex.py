import pytest

from arena.engine import catalog, records
from arena.engine.census import census
from arena.engine.condition import CONDITIONS
from arena.engine.move import Move
from arena_agents.text.dex import glossary, look_up


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("mr. MIME", ["Psychic/Fairy", "SpD 120", "x0 Dragon", "Soundproof", "Allowed in: kanto", "Reflect"]),
        ("Garchomp", ["x4 Ice", "Allowed in: gen9ou, gen9customgame.", "Dealt in gen9randombattle at level 7"]),
        ("Palafin-Hero", ["Atk 160", "A form that Palafin takes in battle."]),
        ("Ogerpon-Wellspring", ["Must hold: Wellspring Mask.", "Ivy Cudgel"]),
        ("Gastrodon-East", ["Allowed in: gen9ou"]),
        ("Snorlax", ["In kanto also: "]),
        ("Tera", ["until it faints"]),
        ("Pixilate", ["become Fairy type"]),
        ("Revival Blessing", ["PP 1.\nFails with no fainted", "picks a fainted teammate"]),
        ("Diamond Storm", ["50% chance: The user gets +2 Defense."]),
        ("bodyslam", ["power 85", "PP 24", "makes contact", "30% chance: The target is paralysed."]),
        ("Giga Drain", ["regains 50%"]),
        ("Close Combat", ["The user gets -1 Defense, -1 Sp. Def."]),
        ("Outrage", ["2 or 3 turns"]),
        ("Stealth Rock", ["on the target's side", "loses 1/8 HP"]),
        ("Psychic", ["(move", "(type)", "x0 Dark"]),
        ("Blaze", ["Its Fire attacks are x1.5"]),
        ("Yache Berry", ["super-effective Ice hit"]),
        ("Run Away", ["fleeing"]),
        ("Wonder Guard", ["No legal team can bring it."]),
        ("Metronome", ["(move", "Uses a random move", "(item): A fifth more"]),
        ("badly poisoned", ["2/16"]),
        ("rain", ["Water moves deal x1.5"]),
        ("Adamant", ["x1.1 Attack, x0.9 Sp. Atk"]),
        ("move surf", ["power 90"]),
        ("snorlx", ["Did you mean: Snorlax"]),
        ("", ["Give one name"]),
    ],
)
def test_an_entry_has_its_facts(name, facts):
    entry = look_up(name)
    assert [fact for fact in facts if fact not in entry] == []


def test_a_species_is_told_of_in_the_format_being_played():
    assert look_up("Garchomp", "kanto").endswith("Not in kanto.")
    assert look_up("Snorlax", "kanto").splitlines()[-1].startswith("Allowed in: kanto. Learns: ")
    assert look_up("Snorlax", "gen9randombattle").splitlines()[-1].startswith("Dealt in gen9randombattle at level")
    assert look_up("Snorlax", "only-on-the-server") == look_up("Snorlax")


def test_an_unknown_name_is_echoed_short_and_on_one_line():
    answer = look_up("x\n" * 100_000)
    assert len(answer) < 300 and "\n" not in answer


def test_every_effect_with_rules_of_its_own_is_explained():
    played = [entry for entry in census("gen9customgame") if entry.coverage == "implemented"]
    special = [entry for entry in played if entry.kind != "move" or type(catalog.MOVES[entry.id]) is not Move]
    assert [entry.id for entry in special if entry.id not in glossary()[entry.kind]] == []
    assert [entry.id for entry in special if "???" in look_up(entry.id)] == []
    only_with_allies = {"allyswitch", "dragoncheer", "followme", "helpinghand", "ragepowder"}
    assert set(CONDITIONS) - set(glossary()["condition"]) == {"", "sparklingaria", *only_with_allies}


def test_the_glossary_explains_only_what_exists():
    known = {"move": records.MOVES, "ability": records.ABILITIES, "item": records.ITEMS, "condition": CONDITIONS}
    known["rule"] = glossary()["rule"]
    assert [id for kind, entries in glossary().items() for id in entries if id not in known[kind]] == []
