import pytest

from arena_protocol.events import MoveUsed, VolatileEnded
from tests.engine.duel import P1, P2, damage, duel


@pytest.mark.parametrize(
    ("item", "factor"),
    [("Choice Band", 1.5), ("Life Orb", 1.3), ("Silk Scarf", 1.2), ("Normal Gem", 1.3), ("Charcoal", 1)],
)
def test_items_that_scale_attacks(item, factor):
    assert damage(f"Snorlax @ {item}: Strength") == pytest.approx(factor * damage("Snorlax: Strength"), abs=2)


def test_a_choice_item_locks_a_move_in_until_a_switch():
    game = duel("Mew @ Choice Specs: Surf, Psychic; Onix: Splash", "Snorlax: Splash").play()
    assert game.legal(P1) == ["move surf", "switch 2"]
    assert game.play(2).play(1).legal(P1) == ["move surf", "move psychic", "switch 2"]


def test_an_assault_vest_bars_status_moves():
    assert duel("Mew @ Assault Vest: Rest, Surf", "Onix: Splash").legal(P1) == ["move surf"]


def test_a_focus_sash_holds_once_from_full_hp():
    game = duel("Snorlax: Crunch", "Abra @ Focus Sash: Splash").play()
    assert (game.p2.hp, game.p2.item) == (1, "")


def test_a_sitrus_berry_is_eaten_at_half_hp_unless_the_foe_unnerves():
    assert duel("Mew: Super Fang", "Abra @ Sitrus Berry: Splash").play().p2.hp == 75
    assert duel("Mew [Unnerve]: Super Fang", "Abra @ Sitrus Berry: Splash").play().p2.hp == 50


def test_a_resist_berry_halves_one_super_effective_hit():
    assert (
        damage("Mew: Ice Beam", "Dragonite @ Yache Berry: Splash") == damage("Mew: Ice Beam", "Dragonite: Splash") // 2
    )


def test_a_lum_berry_cures_before_the_status_costs_a_move():
    game = duel("Mew: Spore", "Snorlax @ Lum Berry: Tackle").play()
    assert (game.p2.status, game.movers()) == ("", ["p1", "p2"])


def test_an_eject_button_switches_its_holder_and_cancels_the_attackers_pivot():
    game = duel("Mew: U-turn; Onix: Splash", "Snorlax @ Eject Button: Tackle; Abra: Splash").play()
    assert (game.legal(P1), game.legal(P2)) == ([], ["switch 2"])
    assert game.play().lost(P1) == 0


def test_a_red_card_drags_the_attacker_out():
    assert duel("Mew: Pound; Onix: Splash", "Snorlax @ Red Card: Splash").play().p1.species == "Onix"


def test_an_eject_pack_answers_intimidate_before_the_first_turn():
    game = duel("Gyarados [Intimidate]: Splash", "Mew @ Eject Pack: Splash; Onix: Splash")
    assert (game.state.turn, game.legal(P2), game.play().state.turn) == (0, ["switch 2"], 1)


def test_a_white_herb_undoes_only_the_drops():
    assert duel("Cloyster @ White Herb: Shell Smash", "Mew: Splash").play().p1.boosts == {"atk": 2, "spa": 2, "spe": 2}


def test_a_mirror_herb_copies_only_the_raises():
    assert duel("Cloyster: Curse", "Mew @ Mirror Herb: Splash").play().p2.boosts == {"atk": 1, "def": 1}


def test_a_rocky_helmet_costs_a_sixth_unless_the_attacker_wears_pads():
    lost = [duel(f"Mew{it}: Pound", "Onix @ Rocky Helmet: Splash").play().lost(P1) for it in ("", " @ Protective Pads")]
    assert lost == [29, 0]


def test_an_air_balloon_floats_until_it_is_hit():
    game = duel("Mew: Earthquake, Pound", "Onix @ Air Balloon: Splash").play()
    assert (game.lost(P2), game.play("Pound").p2.item) == (0, "")


def test_the_metronome_item_builds_up_and_does_not_start_again_after_magic_room():
    game = duel("Snorlax @ Metronome: Water Gun", "Mew: Splash, Magic Room")
    first = game.play().lost(P2)
    assert game.play().lost(P2) > 2 * first
    before = game.play(None, "Magic Room", turns=2).play().lost(P2)
    assert game.play().lost(P2) - before == first


def test_an_orb_acts_on_the_turn_that_magic_room_runs_out():
    game = duel("Mew: Magic Room, Splash", "Snorlax @ Flame Orb: Splash").play().play("Splash", turns=3)
    assert (game.p2.status, game.play("Splash").p2.status) == ("", "brn")


def test_a_rocky_helmet_hurts_before_an_ability_answers():
    game = duel("Mew: Pound", "Snorlax [Static] @ Rocky Helmet: Splash").play(luck=0.2)
    assert [it.cause for it in game.events if getattr(it, "by", None)] == ["item:rockyhelmet", "ability:static"]


def test_a_micle_berry_waits_for_a_move_that_is_aimed_at_the_foe():
    game = duel("Jolteon: Pluck, Harden", "Snorlax @ Micle Berry: Splash")
    assert game.play().play("Harden").told(VolatileEnded)[0].condition == "micleberry"
    assert game.events.index(game.told(VolatileEnded)[0]) > game.events.index(game.told(MoveUsed)[-1])


def test_a_kings_rock_lends_a_flinch_one_time_in_ten():
    assert duel("Mew @ King's Rock: Pound", "Snorlax: Splash").play(luck=0.09).movers() == ["p1"]
    assert duel("Mew @ King's Rock: Tri Attack", "Snorlax: Splash").play(luck=0.15).movers() == ["p1", "p2"]
