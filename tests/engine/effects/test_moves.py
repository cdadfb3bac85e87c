from itertools import pairwise

import pytest

from arena_protocol.events import CouldNotMove, CriticalHit, Damaged, Failed, HitCount, MoveUsed
from tests.engine.duel import P1, P2, damage, duel


def test_a_substitute_costs_a_quarter_and_takes_hits_and_status_moves_but_not_sound():
    game = duel("Mew: Substitute, Splash", "Snorlax: Glare, Tackle, Round").play().play("Splash", "Tackle")
    assert (game.lost(P1), game.p1.status, game.volatiles(P1)) == (43, "", ["substitute"])
    assert game.play("Splash", "Round").lost(P1) > 43


def test_struggle_recoils_off_a_substitute():
    game = duel("Mew: Splash, Substitute", "Snorlax: Rain Dance").play(turns=8).play("Substitute")
    assert game.lost(P2) == 59


def test_protect_blocks_and_is_a_third_as_likely_the_next_time():
    game = duel("Snorlax: Protect", "Mew: Pound").play()
    assert game.play(luck=0.3).lost(P1) == 0
    assert game.play(luck=0.12).lost(P1) > 0


def test_feint_goes_through_protect():
    assert damage("Mew: Feint", "Snorlax: Protect") == damage("Mew: Feint", "Snorlax: Splash")


def test_transform_copies_types_stages_and_moves_at_five_pp_until_a_switch():
    game = duel("Ditto: Transform; Onix: Splash", "Starmie: Harden, Surf").play()
    assert (game.p1.types, game.p1.boosts) == (("Water", "Psychic"), {"def": 1})
    assert [(move.id, move.pp) for move in game.p1.moves] == [("harden", 5), ("surf", 5)]
    assert game.play(2).play(1).legal(P1) == ["move transform", "switch 2"]


def test_transform_after_mimic_leaves_no_choice_for_a_slot_that_is_now_empty():
    game = duel("Snorlax: Splash, Transform, Mimic", "Mew: Rain Dance").play("Mimic").play("Transform")
    assert game.play(turns=5).legal(P1) == ["move struggle"]


def test_mimic_borrows_the_foes_last_move():
    assert duel("Snorlax: Mimic, Rest", "Mew: Surf").play().legal(P1) == ["move surf", "move rest"]


def test_baton_pass_hands_on_stages_and_a_substitute():
    game = duel("Mew: Swords Dance, Substitute, Baton Pass; Onix: Splash", "Snorlax: Splash")
    game.play().play("Substitute").play("Baton Pass").play(2)
    assert (game.p1.species, game.p1.boosts, game.volatiles(P1)) == ("Onix", {"atk": 2}, ["substitute"])


def test_encore_overrides_the_choice_already_made_and_lasts_three_moves():
    game = duel("Mew: Splash, Encore", "Snorlax: Harden, Tackle").play().play("Encore", "Tackle")
    assert (game.p2.boosts, game.legal(P2)) == ({"def": 2}, ["move harden"])
    assert game.play(turns=2).legal(P2) == ["move harden", "move tackle"]


@pytest.mark.parametrize(("move", "left"), [("Disable", "tackle"), ("Torment", "tackle"), ("Taunt", "tackle")])
def test_moves_that_bar_moves(move, left):
    assert duel(f"Snorlax: {move}", "Mew: Harden, Tackle").play().legal(P2) == [f"move {left}"]


def test_taunt_stops_a_status_move_that_was_already_chosen():
    assert duel("Mew: Taunt", "Snorlax: Harden").play().told(CouldNotMove)[0].cause == "condition:taunt"


def test_counter_and_mirror_coat_return_double_of_their_own_category():
    game = duel("Mew: Counter, Mirror Coat", "Snorlax: Tackle").play()
    assert game.lost(P2) == 2 * game.lost(P1)
    assert game.play("Mirror Coat").told(Failed)


def test_dig_hides_for_a_turn_from_all_but_earthquake():
    game = duel("Mew: Dig", "Snorlax: Tackle, Earthquake").play()
    assert (game.lost(P1), game.legal(P1), game.p1.moves[0].pp) == (0, ["move dig"], 15)
    assert (game.play().lost(P2) > 0, game.p1.moves[0].pp) == (True, 15)
    assert damage("Snorlax: Earthquake", "Mew: Dig") == 2 * damage("Snorlax: Earthquake")


def test_solar_beam_needs_no_charge_in_sun_or_with_a_power_herb():
    assert damage("Snorlax: Solar Beam") == 0
    assert damage("Snorlax: Solar Beam", "Mew: Sunny Day") == damage("Snorlax @ Power Herb: Solar Beam") > 0


def test_hyper_beam_costs_the_next_turn():
    game = duel("Mew: Hyper Beam; Onix: Splash", "Snorlax: Splash").play()
    assert (game.legal(P1), game.play().movers()) == (["move recharge"], ["p2"])


def test_outrage_locks_its_user_in_and_then_confuses_it():
    game = duel("Abra: Outrage, Splash", "Snorlax: Splash").play(luck=0.4)
    assert game.legal(P1) == ["move outrage"]
    assert game.play().volatiles(P1) == ["confusion"]


def test_a_bind_traps_and_hurts_until_its_user_leaves():
    game = duel("Mew: Fire Spin; Onix: Splash", "Snorlax: Splash; Abra: Splash").play()
    assert (game.legal(P2), game.causes_of_damage()[-1]) == (["move splash"], "condition:partiallytrapped")
    assert game.play(2).legal(P2) == ["move splash", "switch 2"]


def test_future_sight_lands_two_turns_later_even_if_its_user_has_left():
    game = duel("Mew: Future Sight; Onix: Splash", "Snorlax: Splash").play().play(2)
    assert (game.lost(P2), game.play().lost(P2) > 0) == (0, True)


def test_wish_heals_the_next_turn_by_half_of_the_wishers_hp():
    game = duel("Snorlax: Splash; Abra: Wish", "Mew: Super Fang, Splash").play().play(2, "Splash").play(None, "Splash")
    assert game.play(1, "Splash").lost(P1) == 117 - 50


def test_perish_song_fells_both_after_three_turns_and_the_slower_wins():
    game = duel("Mew: Perish Song", "Snorlax: Splash").play(turns=4)
    assert (game.p1.hp, game.p2.hp, game.state.winner) == (0, 0, "p2")


def test_destiny_bond_takes_the_attacker_along():
    game = duel("Abra: Destiny Bond; Onix: Splash", "Snorlax: Crunch; Onix: Splash").play()
    assert game.p1.fainted and game.p2.fainted


def test_rest_sleeps_two_turns_and_sleep_talk_acts_through_them():
    game = duel("Snorlax: Rest, Sleep Talk, Tackle", "Mew: Pound, Splash").play()
    assert (game.lost(P1), game.play("Sleep Talk", "Splash", turns=2, luck=0.9).p1.status) == (0, "slp")
    assert (game.told(MoveUsed)[-1].cause, game.play("Tackle").p1.status) == ("move:sleeptalk", "")


def test_copycat_repeats_the_last_move_without_rounds_doubling():
    assert damage("Snorlax: Copycat", "Mew: Round") == damage("Snorlax: Round")
    assert damage("Snorlax: Round", "Mew: Round") > damage("Snorlax: Round")


def test_echoed_voice_builds_even_when_it_has_no_target():
    game = duel("Snorlax: Echoed Voice", "Abra: Memento; Mew [Clear Body]: Splash").play().play().play()
    fresh = duel("Snorlax: Splash, Echoed Voice", "Abra: Memento; Mew: Splash").play().play().play("Echoed Voice")
    assert game.lost(P2) > fresh.lost(P2)


def test_avalanche_doubles_only_against_the_pokemon_that_struck():
    assert damage("Snorlax: Avalanche", "Mew: Pound") > 1.9 * damage("Snorlax: Avalanche")
    game = duel("Snorlax: Avalanche", "Jolteon: Volt Switch; Mew: Splash").play().play()
    assert game.lost(P2) == damage("Snorlax: Avalanche")


def test_trick_swaps_items():
    game = duel("Mew @ Choice Scarf: Trick", "Snorlax @ Leftovers: Splash, Rest").play()
    assert (game.p1.item, game.p2.item, game.legal(P2)) == ("leftovers", "choicescarf", ["move splash"])


def test_knock_off_is_stronger_against_an_item_and_removes_it():
    game = duel("Snorlax: Knock Off", "Mew @ Charcoal: Splash").play()
    assert (game.p2.item, game.lost(P2)) == ("", pytest.approx(1.5 * damage("Snorlax: Knock Off"), abs=3))


def test_covet_steals_but_not_on_the_hit_that_spends_a_gem():
    assert duel("Mew: Covet", "Snorlax @ Charcoal: Splash").play().p1.item == "charcoal"
    assert duel("Mew @ Normal Gem: Covet", "Snorlax @ Charcoal: Splash").play().p1.item == ""


def test_fling_throws_the_item_and_its_effect():
    game = duel("Mew @ Flame Orb: Fling", "Snorlax: Splash").play()
    assert (game.p1.item, game.p1.status, game.p2.status) == ("", "", "brn")


def test_roar_drags_in_a_teammate_through_hazards():
    game = duel("Mew: Spikes, Roar", "Onix: Splash; Snorlax: Splash").play().play("Roar")
    assert (game.p2.species, game.lost(P2)) == ("Snorlax", 29)


def test_sucker_punch_needs_an_attack_to_be_coming_and_fake_out_a_first_turn():
    assert damage("Snorlax: Sucker Punch") == 0 < damage("Snorlax: Sucker Punch", "Mew: Pound")
    game = duel("Snorlax: Fake Out", "Mew: Splash")
    assert (game.play().movers(), len(game.play().told(Failed))) == (["p1"], 1)


def test_roost_sheds_the_flying_type_for_the_turn():
    game = duel("Pidgeot: Roost", "Snorlax: Tackle, Earthquake").play().play(None, "Earthquake")
    assert (game.causes_of_damage(), game.p1.types) == ([""], ("Normal", "Flying"))


def test_a_multi_hit_move_stops_when_its_target_faints():
    game = duel("Machamp [Skill Link]: Pin Missile", "Abra: Splash; Onix: Splash").play()
    assert game.told(HitCount)[0].hits == 2


def test_a_slack_bind_keeps_a_new_one_off_until_the_next_end_of_turn():
    game = duel("Abra @ Sticky Barb: Fire Spin, Splash; Mew: Whirlpool", "Snorlax: Splash; Onix: Splash")
    game.play("Splash", turns=8).play("Fire Spin").play(2)
    assert game.play().legal(P2) == ["move splash", "switch 2"]


def test_beat_up_goes_through_the_party_in_the_order_that_switches_left_it():
    game = duel("Machamp: Splash; Abra: Splash; Mew: Beat Up", "Chansey: Splash").play(3).play()
    left = [game.p2.max_hp, *(event.hp for event in game.told(Damaged))]
    mew, abra, machamp = (before - after for before, after in pairwise(left))
    assert abra < mew < machamp


def test_stomping_tantrum_doubles_after_a_failure_but_not_after_protect_or_ally_switch():
    def after(move, foe):
        return (
            duel(f"Snorlax: {move}, Stomping Tantrum", f"Mew: {foe}, Harden").play().play("Stomping Tantrum", "Harden")
        )

    plain = after("Splash", "Splash").lost(P2)
    assert after("Snore", "Splash").lost(P2) > 1.8 * plain
    assert after("Pound", "Protect").lost(P2) == after("Ally Switch", "Splash").lost(P2) == plain
    assert after("Synthesis", "Splash").lost(P2) == plain < after("Recover", "Splash").lost(P2)


def test_future_sight_gains_from_the_scope_lens_of_a_user_that_is_still_in():
    game = duel("Mew @ Scope Lens: Future Sight", "Snorlax: Splash").play(turns=3, luck=0.1)
    assert game.told(CriticalHit)


def test_rollout_holds_its_user_even_if_the_hit_puts_it_to_sleep():
    game = duel("Snorlax: Rollout, Rest", "Mew [Effect Spore]: Splash").play(luck=0.1)
    assert (game.p1.status, game.legal(P1)) == ("slp", ["move rollout"])


def test_terrain_strengthens_future_sight_even_from_the_bench():
    games = [duel("Mew: Future Sight; Onix: Splash", f"Snorlax: {it}") for it in ("Splash", "Psychic Terrain")]
    plain, boosted = (game.play().play(2).play().lost(P2) for game in games)
    assert boosted == pytest.approx(1.3 * plain, abs=2)


def test_struggle_recoils_even_if_it_deals_nothing():
    game = duel("Mew: Rain Dance", "Snorlax: Splash, Endure").play(turns=8)
    game.state.p2.hp = 1
    assert (game.play(None, "Endure").p2.hp, game.lost(P1)) == (1, 44)


def test_steel_beam_costs_its_half_even_with_no_target():
    assert duel("Snorlax: Steel Beam", "Mew: Memento; Onix: Splash").play().lost(P1) == 118


def test_round_does_not_double_after_a_foe_that_could_not_sing():
    game = duel("Snorlax: Spore, Round", "Mew: Round").play().play("Round")
    assert game.lost(P2) == damage("Snorlax: Round")
