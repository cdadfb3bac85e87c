from arena.engine import decode, encode
from tests.engine.duel import P1, P2, duel


def test_disguise_takes_one_hit_for_an_eighth_and_stays_broken():
    game = duel("Mew: Shadow Claw, Splash", "Mimikyu [Disguise]: Splash; Abra: Splash").play()
    assert (game.lost(P2), game.p2.form) == (game.p2.max_hp // 8, "Mimikyu-Busted")
    assert decode(encode(game.play("Splash", 2).state)) == game.state
    assert game.play("Shadow Claw", 1).lost(P2) > game.p2.max_hp // 4


def test_ice_face_stops_a_physical_hit_and_grows_back_in_snow():
    game = duel("Mew: Pound, Snowscape", "Eiscue [Ice Face]: Splash").play()
    assert (game.lost(P2), game.p2.form, game.p2.stats.speed) == (0, "Eiscue-Noice", 150)
    assert game.play("Snowscape").p2.form == ""
    assert duel("Mew: Ember", "Eiscue [Ice Face]: Splash").play().lost(P2) > 0


def test_palafin_comes_back_a_hero_under_the_same_species():
    seen = (
        duel("Palafin [Zero to Hero]: Splash; Abra: Splash", "Mew: Splash").play(2).play(1).side(P1, viewer=P2).active
    )
    assert (seen.species, seen.form) == ("Palafin", "Palafin-Hero")


def test_morpeko_alternates_and_aura_wheel_follows():
    game = duel("Morpeko [Hunger Switch]: Aura Wheel", "Onix: Splash").play()
    assert (game.lost(P2), game.p1.form) == (0, "Morpeko-Hangry")
    assert game.play().lost(P2) > 0 and game.p1.form == ""


def test_miniors_shell_keeps_off_statuses_above_half_hp():
    game = duel("Minior [Shields Down]: Splash", "Mew: Toxic, Super Fang").play()
    assert (game.p1.form, game.p1.status) == ("Minior-Meteor", "")
    assert game.play(None, "Super Fang", turns=2).play().p1.status == "tox"


def test_cramorant_spits_its_catch_at_the_next_attacker():
    game = duel("Cramorant [Gulp Missile]: Surf", "Blissey: Pound").play()
    assert ("ability:gulpmissile" in game.causes_of_damage(), game.p2.boosts, game.p1.form) == (True, {"def": -1}, "")


def test_relic_song_changes_meloetta_until_it_leaves():
    game = duel("Meloetta: Relic Song; Abra: Splash", "Blissey: Splash").play()
    assert game.p1.types == ("Normal", "Fighting")
    assert game.play(2).play(1).p1.types == ("Normal", "Psychic")


def test_a_plate_shapes_arceus_and_cannot_be_knocked_off():
    game = duel("Arceus [Multitype] @ Flame Plate: Judgment", "Gengar: Knock Off").play()
    assert (game.p1.types, game.p1.item) == (("Fire",), "flameplate") and game.lost(P2) > 0


def test_the_rusted_sword_crowns_zacian_and_its_iron_head():
    game = duel("Zacian @ Rusted Sword: Iron Head", "Mew: Splash")
    assert (game.p1.form, game.legal(P1)) == ("Zacian-Crowned", ["move behemothblade"])
