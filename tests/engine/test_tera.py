import pytest

from arena.engine import IllegalChoiceError, decode, encode
from arena_protocol.events import Effectiveness, Healed, MoveUsed, Terastallized, Unaffected
from tests.engine.duel import P1, P2, WITH_TERA, duel


def tera_duel(first, second):
    return duel(first, second, format=WITH_TERA)


def dealt(attacker, choice, defender="Blissey: Splash"):
    return tera_duel(attacker, defender).play(choice).lost(P2)


def test_a_side_terastallizes_once_and_only_where_the_format_allows():
    game = tera_duel("Mew <Ghost>: Splash; Abra: Splash", "Snorlax: Pound")
    assert game.legal(P1) == ["move splash", "move splash tera", "switch 2"]
    assert game.play("Splash tera").play(2).legal(P1) == ["move splash", "switch 1"]
    assert (game.side(P1).can_tera, game.side(P2).can_tera) == (False, True)
    with pytest.raises(IllegalChoiceError):
        duel("Mew: Splash", "Mew: Splash").play("Splash tera")


def test_it_comes_before_a_faster_foes_move_and_outlasts_a_switch():
    game = tera_duel("Slowpoke <Ghost>: Splash; Abra: Splash", "Jolteon: Pound, Splash").play("Splash tera")
    assert [type(event) for event in game.events[:3]] == [Terastallized, MoveUsed, Unaffected]
    seen = game.play(2, "Splash").play(1).side(P1, viewer=P2).active
    assert (seen.types, seen.tera_type, seen.terastallized, game.lost(P1)) == (("Ghost",), "Ghost", True, 0)
    assert decode(encode(game.state)) == game.state


@pytest.mark.parametrize(
    ("attacker", "gain"),
    [
        ("Starmie <Water>: Surf", 2 / 1.5),
        ("Starmie <Fire>: Surf", 1),
        ("Starmie <Ice>: Ice Beam", 1.5),
        ("Starmie <Water> [Adaptability]: Surf", 2.25 / 2),
        ("Starmie <Fire> [Adaptability]: Surf", 1.5 / 2),
        ("Starmie <Stellar>: Surf", 2 / 1.5),
        ("Starmie <Stellar>: Ice Beam", 1.2),
        ("Starmie <Water>: Water Gun", 2 / 1.5 * 58 / 40),
        ("Starmie <Water>: Water Shuriken", 2 / 1.5),
    ],
)
def test_what_it_does_for_damage(attacker, gain):
    move, frail = attacker.partition(": ")[2], "Snorlax: Splash"
    assert dealt(attacker, f"{move} tera", frail) == pytest.approx(gain * dealt(attacker, move, frail), abs=3)


def test_stellar_keeps_its_types_and_boosts_each_type_once():
    game = tera_duel("Starmie <Stellar>: Surf", "Blissey: Splash").play("Surf tera")
    first = game.lost(P2)
    assert game.p1.types == ("Water", "Psychic")
    assert game.play().lost(P2) - first == dealt("Starmie: Surf", "Surf") < first


def test_tera_blast_takes_the_type_and_the_better_stat():
    assert dealt("Machamp <Ice>: Tera Blast", "Tera Blast tera") > 5 * dealt("Machamp <Ice>: Tera Blast", "Tera Blast")


def test_a_stellar_tera_blast_is_strong_against_the_terastallized_and_costs_stages():
    game = tera_duel("Mew <Stellar>: Tera Blast", "Blissey <Steel>: Splash").play("Tera Blast tera", "Splash tera")
    assert game.told(Effectiveness)[0].super_effective and game.p1.boosts == {"atk": -1, "spa": -1}


def test_nothing_changes_a_terastallized_pokemons_type():
    assert tera_duel("Mew <Fire>: Splash", "Mew: Soak").play("Splash tera").p1.types == ("Fire",)


def test_ogerpon_embodies_its_mask_each_time_that_it_enters():
    ogerpon = "Ogerpon-Hearthflame [Mold Breaker] @ Hearthflame Mask: Splash; Abra: Splash"
    game = tera_duel(ogerpon, "Mew: Splash").play("Splash tera").play(2).play(1)
    assert (game.p1.form, game.p1.types, game.p1.boosts) == ("Ogerpon-Hearthflame-Tera", ("Fire",), {"atk": 1})


def test_terapagos_grows_twice_and_clears_the_weather():
    game = tera_duel("Terapagos [Tera Shift]: Splash", "Mew [Drizzle]: Splash")
    assert (game.p1.form, game.p1.ability, game.p1.max_hp, game.weather) == (
        "Terapagos-Terastal",
        "terashell",
        170,
        "raindance",
    )
    game.play("Splash tera")
    assert (game.p1.form, game.p1.hp, game.weather) == ("Terapagos-Stellar", 235, "")
    assert decode(encode(game.state)).p1.max_hp == game.told(Healed)[0].max_hp == 235
