import pytest

from arena_protocol.events import CouldNotMove
from tests.engine.duel import P1, P2, damage, duel


def test_a_burn_halves_physical_damage_and_costs_a_sixteenth():
    game = duel("Mew: Will-O-Wisp", "Snorlax: Strength").play()
    assert game.lost(P1) == damage("Snorlax: Strength") // 2
    assert game.lost(P2) == 235 // 16


def test_paralysis_halves_speed_from_that_turn_on():
    game = duel("Dragonite: Thunder Wave", "Mew: Splash")
    assert (game.play().movers(), game.play().movers()) == (["p2", "p1"], ["p1", "p2"])


def test_bad_poison_grows_each_turn_and_starts_again_after_a_switch():
    game = duel("Mew: Toxic, Splash", "Snorlax: Splash; Onix: Splash").play(turns=3)
    assert game.lost(P2) == 14 * 6
    assert game.play("Splash", 2).play("Splash", 1).lost(P2) == 14 * 7


@pytest.mark.parametrize(
    ("move", "target"),
    [
        ("Will-O-Wisp", "Vulpix"),
        ("Glare", "Pikachu"),
        ("Thunder Wave", "Onix"),
        ("Toxic", "Magnemite"),
        ("Spore", "Oddish"),
    ],
)
def test_types_keep_statuses_off(move, target):
    assert duel(f"Mew: {move}", f"{target}: Splash").play().p2.status == ""


def test_sleep_clause_allows_one_victim_and_does_not_count_rest():
    game = duel("Mew: Spore, Pound", "Onix: Splash; Snorlax: Splash")
    assert game.play().play(None, 2).p2.status == ""
    game = duel("Mew: Spore, Pound", "Onix: Rest; Snorlax: Splash")
    assert game.play("Pound").play("Spore", 2).p2.status == "slp"


def test_a_fire_attack_thaws_its_target():
    frozen = duel("Snorlax: Ice Beam, Ember", "Mew: Splash").play(luck=0.05)
    assert (frozen.p2.status, frozen.play("Ember").p2.status) == ("frz", "")


def test_confusion_strikes_its_sufferer_with_a_typeless_40_power_blow():
    game = duel("Mew: Confuse Ray", "Snorlax: Tackle").play(luck=0.3)
    assert (game.lost(P1), game.lost(P2), game.causes_of_damage()) == (0, 26, ["condition:confusion"])


def test_a_flinch_stops_only_a_pokemon_that_has_yet_to_move():
    assert duel("Mew: Bite", "Snorlax: Splash").play(luck=0.2).told(CouldNotMove)[0].cause == "condition:flinch"
    assert duel("Snorlax: Bite", "Mew: Splash").play(luck=0.2).play().movers() == ["p2", "p1"]


@pytest.mark.parametrize(("gender", "smitten"), [("F", ["attract"]), ("M", [])])
def test_attract_needs_opposite_genders(gender, smitten):
    assert duel("Jolteon (M): Attract", f"Snorlax ({gender}): Splash").play().volatiles(P2) == smitten


@pytest.mark.parametrize(("item", "turns"), [("", 5), (" @ Damp Rock", 8)])
def test_weather_lasts_five_turns_or_eight_with_its_rock(item, turns):
    game = duel(f"Mew{item}: Rain Dance, Splash", "Onix: Splash").play().play("Splash", turns=turns - 2)
    assert (game.weather, game.play("Splash").weather) == ("raindance", "")


def test_rain_strengthens_water_and_weakens_fire():
    assert damage("Snorlax: Surf", "Mew: Rain Dance") == pytest.approx(1.5 * damage("Snorlax: Surf"), abs=1)
    assert damage("Snorlax: Fire Blast", "Mew: Rain Dance") == pytest.approx(damage("Snorlax: Fire Blast") / 2, abs=1)


def test_sand_spares_rock_types():
    game = duel("Onix: Sandstorm", "Snorlax: Splash").play()
    assert (game.lost(P1), game.lost(P2)) == (0, 14)


def test_misty_terrain_shelters_only_the_grounded():
    assert duel("Onix: Glare", "Mew: Misty Terrain").play().p2.status == ""
    assert duel("Onix: Glare", "Aerodactyl: Misty Terrain").play().p2.status == "par"


def test_psychic_terrain_blocks_priority():
    game = duel("Onix: Splash, Quick Attack", "Mew: Psychic Terrain").play()
    assert game.play("Quick Attack").lost(P2) == 0


def test_trick_room_reverses_speed_until_it_is_used_again():
    game = duel("Snorlax: Trick Room, Splash", "Mew: Splash").play()
    assert game.play("Splash").movers() == ["p1", "p2"]
    assert game.play("Trick Room").play("Splash").movers() == ["p2", "p1"]


def test_magic_room_switches_items_off():
    assert duel("Mew: Magic Room", "Snorlax @ Flame Orb: Splash").play().p2.status == ""


def test_gravity_grounds_fliers_and_bars_fly():
    game = duel("Mew: Gravity, Earthquake", "Pidgeot: Harden, Fly").play()
    assert (game.legal(P2), game.play("Earthquake").lost(P2) > 0) == (["move harden"], True)


@pytest.mark.parametrize(("entrant", "lost"), [("Charizard", 76), ("Snorlax", 29), ("Snorlax @ Heavy-Duty Boots", 0)])
def test_stealth_rock_scales_with_the_weakness_to_rock(entrant, lost):
    assert duel("Mew: Stealth Rock", f"Onix: Splash; {entrant}: Splash").play().play(None, 2).lost(P2) == lost


@pytest.mark.parametrize(("uses", "share"), [(1, 8), (2, 6), (3, 4), (4, 4)])
def test_spikes_stack_to_three_layers(uses, share):
    game = duel("Mew: Spikes, Splash", "Onix: Splash; Snorlax: Splash").play(turns=uses)
    assert game.play("Splash", 2).lost(P2) == 235 // share


def test_toxic_spikes_poison_until_a_poison_type_soaks_them_up():
    game = duel("Mew: Toxic Spikes, Splash", "Onix: Splash; Snorlax: Splash; Muk: Splash").play(turns=2)
    assert game.play("Splash", 2).p2.status == "tox"
    assert game.play("Splash", 3).conditions(P2) == {}


def test_reflect_halves_physical_damage_until_brick_break_shatters_it():
    assert damage("Snorlax: Strength", "Mew: Reflect") == damage("Snorlax: Strength") // 2
    assert damage("Snorlax: Brick Break", "Mew: Reflect") == damage("Snorlax: Brick Break")


@pytest.mark.parametrize(("move", "left"), [("Rapid Spin", {"spikes": 1}), ("Defog", {})])
def test_rapid_spin_clears_one_side_and_defog_both(move, left):
    game = duel(f"Snorlax: Spikes, {move}", "Mew: Spikes, Splash").play().play(move, "Splash")
    assert (game.conditions(P1), game.conditions(P2)) == ({}, left)
