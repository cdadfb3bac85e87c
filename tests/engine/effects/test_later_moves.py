"""Moves that no Kanto species learns, and Metronome, which fixed luck cannot compare with Showdown."""

from collections import Counter

import pytest

from arena.engine import decode, encode
from arena.engine.records import MOVES
from arena_protocol.events import MoveUsed, Revived
from tests.engine.duel import P1, P2, damage, duel


def called_by_metronome(**options):
    game = duel("Clefable: Metronome", "Slowpoke: Splash", **options).play()
    return next(it.move for it in game.told(MoveUsed) if it.cause == "move:metronome")


def test_metronome_can_call_each_allowed_move_and_no_other():
    allowed = [id for id, move in MOVES.items() if "metronome" in move.flags]
    assert [called_by_metronome(luck=(place + 0.5) / len(allowed)) for place in range(len(allowed))] == allowed
    assert {"protect", "metronome", "pursuit"}.isdisjoint(allowed)


def test_metronome_draws_from_the_seed():
    assert max(Counter(called_by_metronome(seed=seed, luck=None) for seed in range(200)).values()) <= 5


def test_revival_blessing_brings_back_a_fainted_teammate_and_its_user_stays_in():
    game = duel("Onix: Explosion; Pawmot: Revival Blessing, Last Respects; Abra: Splash", "Gengar: Splash")
    game.play().play(2).play("Revival Blessing")
    assert (game.legal(P1), game.legal(P2)) == (["switch 1"], [])
    onix = game.play(1).side(P1).team[0]
    assert (game.told(Revived)[0].pokemon, onix.hp, game.p1.species) == ("Onix", onix.max_hp // 2, "Pawmot")
    assert decode(encode(game.state)).side1.faints() == 1


def test_revival_blessing_fails_with_nobody_fainted():
    assert duel("Pawmot: Revival Blessing; Abra: Splash", "Mew: Splash").play().state.turn == 2


def test_sketch_keeps_the_move_after_a_switch():
    game = duel("Smeargle: Sketch; Abra: Splash", "Mew: Growl").play().play(2).play(1)
    assert [(it.id, it.pp) for it in game.p1.moves] == [("growl", 40)]
    assert decode(encode(game.state)).p1.body.moves[0].id == "growl"


def test_shed_tail_passes_a_substitute_and_nothing_else():
    game = duel("Mew: Swords Dance, Shed Tail; Abra: Splash", "Onix: Splash").play().play("Shed Tail").play(2)
    mew = game.side(P1).team[0]
    assert (game.volatiles(P1), game.p1.boosts, mew.hp) == (["substitute"], {}, mew.max_hp // 2)


def test_parting_shot_stays_in_if_nothing_is_lowered():
    free, barred = (
        duel("Mew: Parting Shot; Abra: Splash", f"Onix [{it}]: Splash").play() for it in ("Sturdy", "Clear Body")
    )
    assert (free.legal(P1), barred.legal(P1)) == (["switch 2"], ["move partingshot", "switch 2"])


def test_court_change_swaps_the_sides():
    game = duel("Mew: Reflect, Court Change", "Onix: Spikes, Splash").play().play("Court Change", "Splash")
    assert (game.conditions(P1), game.conditions(P2)) == ({}, {"reflect": 0, "spikes": 1})


@pytest.mark.parametrize(("shield", "status"), [("Baneful Bunker", "psn"), ("Burning Bulwark", "brn"), ("Protect", "")])
def test_a_shield_punishes_contact(shield, status):
    assert duel("Mew: Pound", f"Mew: {shield}").play().p1.status == status


def test_gigaton_hammer_rests_a_turn():
    assert duel("Mew: Gigaton Hammer, Splash", "Blissey: Splash").play().legal(P1) == ["move splash"]


def test_double_shock_uses_up_the_electric_type():
    assert duel("Pawmot: Double Shock", "Snorlax: Splash").play().p1.types == ("???", "Fighting")


def test_glaive_rush_leaves_its_user_open():
    assert damage("Onix: Strength", "Mew: Glaive Rush") == 2 * damage("Onix: Strength", "Mew: Pound")


def test_diamond_storm_raises_defense_half_the_time():
    assert [duel("Mew: Diamond Storm", "Onix: Splash").play(luck=it).p1.boosts for it in (0.49, 0.51)] == [
        {"def": 2},
        {},
    ]


def test_soul_dew_serves_both_its_species():
    for species in ("Latias", "Latios"):
        assert damage(f"{species} @ Soul Dew: Dragon Pulse") > damage(f"{species}: Dragon Pulse")
