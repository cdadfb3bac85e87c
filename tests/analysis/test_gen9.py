"""Terastallization, team preview, forms and disguises."""

import pytest
from msgspec.structs import replace

from arena.analysis.certainty import CERTAIN, DOUBTFUL, UNLESS_SWITCH, dead_choice
from arena.analysis.damage import damage_range, expected_damage
from arena.analysis.matchups import moves_first
from arena.analysis.reconstruct import reconstruct
from arena.engine import legal, view
from tests.analysis.positions import Position

LEADS = "switch 1/switch 1"


def position(mine, theirs, *steps, tera_type="Water", format_id="gen9randombattle"):
    return Position(mine, theirs, *steps, format_id=format_id, tera_type=tera_type)


@pytest.mark.parametrize(
    "seen",
    [
        position("Mew: Surf; Ditto: Splash", "Urshifu-Rapid-Strike: Splash; Mew: Surf", format_id="gen9ou"),
        position("Gengar: Surf", "Snorlax: Splash", "surf tera/splash tera"),
        position("Terapagos [Tera Shift]: Surf", "Minior [Shields Down]: Splash", "surf tera/splash"),
        position("Morpeko [Hunger Switch]: Splash", "Zacian @ Rusted Sword: Splash", "splash/splash"),
        position("Zoroark [Illusion]: Surf; Mew: Splash", "Snorlax: Splash"),
    ],
)
def test_a_reconstructed_state_has_the_view_and_its_choices(seen):
    state = reconstruct(seen.view)
    assert view(state, 0) == seen.view
    assert legal(state, 0) == legal(seen.state, 0)


def test_a_format_that_only_the_server_knows_is_read_from_the_view():
    seen = position("Starmie: Surf", "Snorlax: Splash").view
    assert damage_range(replace(seen, format="elsewhere"), "move surf tera") == damage_range(seen, "move surf tera")


@pytest.mark.parametrize(("tera_type", "gain"), [("Water", 4 / 3), ("Fire", 1), ("Stellar", 4 / 3)])
def test_damage_counts_terastallization(tera_type, gain):
    seen = position("Starmie: Surf", "Snorlax: Splash", tera_type=tera_type).view
    assert expected_damage(seen, "move surf tera") == pytest.approx(gain * expected_damage(seen, "move surf"), rel=0.02)
    assert moves_first(seen, "move surf tera")


def test_the_old_types_keep_their_bonus():
    before = position("Starmie: Surf, Splash", "Snorlax: Splash", tera_type="Fire")
    after = position("Starmie: Surf, Splash", "Snorlax: Splash", "splash tera/splash", tera_type="Fire")
    assert damage_range(after.view, "move surf") == damage_range(before.view, "move surf")
    with pytest.raises(ValueError, match="cannot terastallize"):
        damage_range(after.view, "move surf tera")


def test_an_immunity_is_doubtful_while_the_foe_may_terastallize():
    sides = "Jolteon: Tackle, Splash", "Gengar: Splash, Spite, Curse, Night Shade"
    assert dead_choice(position(*sides, tera_type="Ghost").view, "move tackle").certainty == DOUBTFUL
    spent = position(*sides, "splash/splash tera", tera_type="Ghost").view
    assert dead_choice(spent, "move tackle").certainty == CERTAIN
    assert dead_choice(spent, "move tackle tera").certainty == DOUBTFUL


@pytest.mark.parametrize(("teammate", "certainty"), [("Zoroark", DOUBTFUL), ("Tauros", UNLESS_SWITCH)])
def test_an_immunity_is_doubtful_if_the_foe_may_be_a_disguise(teammate, certainty):
    theirs = f"{teammate}: Splash; Gengar: Splash"
    seen = position(
        "Jolteon: Extreme Speed, Splash", theirs, LEADS, "splash/splash tera", "splash/switch 2", format_id="gen9ou"
    )
    assert dead_choice(seen.view, "move extremespeed").certainty == certainty


def test_tera_blast_is_judged_with_its_new_type():
    seen = position("Jolteon: Tera Blast", "Gengar: Splash").view
    assert dead_choice(seen, "move terablast") and not dead_choice(seen, "move terablast tera")
