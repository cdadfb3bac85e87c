import pytest
from msgspec.structs import replace

from arena.engine import IllegalChoiceError, Team, UnplayableTeamError, legal, parse_choice, resolve, start
from arena.engine.body import compute_stats
from arena.engine.formats import UnknownFormatError
from arena.engine.sheet import PokemonSet
from arena_protocol.events import BattleEnded, Healed, Switched
from tests.engine.duel import P1, P2, damage, duel, team


def test_stats_come_from_base_level_ivs_evs_and_nature():
    sheet = PokemonSet(
        "snorlax", "", ("rest",), nature="adamant", evs=(252, 252, 0, 0, 4, 0), ivs=(31, 31, 31, 31, 31, 0)
    )
    stats = compute_stats(sheet, 50)
    assert (stats.hp, stats.attack, stats.special_attack, stats.special_defense, stats.speed) == (267, 178, 76, 131, 35)


def test_the_damage_formula_rounds_at_each_step():
    # 22 * 90 * 129 // 120 // 50 + 2 = 44; the lowest roll gives 37, and the same-type bonus 55.
    assert [damage("Charizard: Flamethrower", luck=luck) for luck in (0.99, 0.11)] == [55, 64]


def test_type_effectiveness_multiplies_and_immunity_stops_a_move():
    assert damage("Mew: Ice Beam", "Dragonite: Splash") == 4 * 37
    assert damage("Mew: Earthquake", "Dragonite: Splash") == 0


def test_a_critical_hit_ignores_screens_and_the_defenders_raised_stats():
    plain = duel("Mew: Splash, Slash", "Onix: Splash").play().play("Slash", luck=0.01)
    walled = duel("Mew: Splash, Slash", "Onix: Reflect, Iron Defense").play().play(None, "Iron Defense")
    assert walled.play("Slash", luck=0.01).lost(P2) == plain.lost(P2)


def test_priority_beats_speed_and_a_switch_beats_both():
    game = duel("Jolteon: Tackle", "Snorlax: Tackle, Quick Attack; Onix: Splash")
    assert game.play().movers() == ["p1", "p2"]
    assert game.play(None, "Quick Attack").movers() == ["p2", "p1"]
    assert isinstance(game.play(None, 2).events[0], Switched)


def test_legal_lists_moves_then_switches_by_team_sheet_slot():
    game = duel("Mew: Pound, Surf; Onix: Tackle; Abra: Splash", "Snorlax: Splash").play(3)
    assert game.legal(P1) == ["move splash", "switch 1", "switch 2"]


def test_with_no_pp_left_it_struggles_at_a_quarter_of_its_hp():
    game = duel("Mew: Rain Dance", "Gengar: Splash").play(turns=8)
    assert game.legal(P1) == ["move struggle"]
    assert (game.play().lost(P1), game.lost(P2) > 0) == (44, True)


def test_a_fainted_pokemon_is_replaced_after_the_end_of_turn_effects():
    game = duel("Mewtwo @ Leftovers: Double-Edge", "Abra: Splash; Onix: Splash").play()
    assert (game.legal(P1), game.legal(P2), game.state.turn, len(game.told(Healed))) == ([], ["switch 2"], 1, 1)
    assert (game.play().p2.species, game.state.turn) == ("Onix", 2)


def test_a_pivot_pauses_the_turn_and_its_replacement_takes_the_slower_move():
    game = duel("Jolteon: Volt Switch; Onix: Splash", "Snorlax: Tackle").play()
    assert (game.legal(P1), game.legal(P2)) == (["switch 2"], [])
    assert (game.play().p1.species, game.lost(P1) > 0) == ("Onix", True)


def test_switching_out_clears_stages_and_volatile_conditions_but_not_status():
    game = duel("Mew: Swords Dance; Onix: Splash", "Gengar: Confuse Ray, Will-O-Wisp, Splash")
    game.play().play(None, "Will-O-Wisp").play(2, "Splash").play(1, "Splash")
    assert (game.p1.boosts, game.volatiles(P1), game.p1.status) == ({}, [], "brn")


def test_end_of_turn_effects_go_weather_recovery_seed_poison():
    game = duel("Venusaur: Toxic, Leech Seed, Sandstorm", "Snorlax @ Leftovers: Splash")
    game.play().play("Leech Seed").play("Sandstorm")
    causes = [event.cause for event in game.events if getattr(event, "side", "") == "p2" and hasattr(event, "hp")]
    assert causes == ["condition:sandstorm", "item:leftovers", "condition:leechseed", "condition:tox"]


@pytest.mark.parametrize(("move", "winner"), [("Explosion", "p2"), ("Double-Edge", "p1"), ("Steel Beam", "p2")])
def test_when_both_last_pokemon_faint_the_later_to_fall_wins(move, winner):
    game = duel(f"Mewtwo: Splash, {move}", "Abra: Endeavor, False Swipe, Super Fang").play(None, "Super Fang", turns=5)
    assert game.play(move).state.winner == winner
    assert game.p1.fainted and game.p2.fainted


def test_the_battle_is_a_draw_after_turn_1000():
    game = duel("Mew: Splash; Abra: Splash", "Mew: Splash; Abra: Splash")
    while game.state.winner is None:
        game.play(*[1 + game.state.turn % 2] * 2)
    assert (game.state.turn, game.events[-1], game.legal(P1)) == (1000, BattleEnded("draw", "rule:turnlimit"), [])
    with pytest.raises(IllegalChoiceError, match="over"):
        resolve(game.state, None, None)


@pytest.mark.parametrize("choice", [None, "move surf", "move struggle", "switch 1", "switch 3"])
def test_an_illegal_choice_is_refused(choice):
    state = duel("Mew: Pound; Onix: Splash", "Mew: Pound").state
    with pytest.raises(IllegalChoiceError, match="p1 cannot choose"):
        resolve(state, choice and parse_choice(choice), legal(state, 1)[0])


@pytest.mark.parametrize("text", ["", "move", "move ", "move Surf", "switch 0", "switch 7"])
def test_only_exact_text_is_a_choice(text):
    with pytest.raises(IllegalChoiceError, match="is not a choice"):
        parse_choice(text)


@pytest.mark.parametrize(
    "change",
    [
        {"moves": ("pursuit",)},
        {"moves": ("recharge",)},
        {"moves": ()},
        {"moves": ("pound", "pound")},
        {"ability": "wonderguard"},
        {"item": "thickclub"},
        {"tera_type": "Sound"},
        {"level": 101},
        {"evs": (300, 0, 0, 0, 0, 0)},
    ],
)
def test_what_the_engine_cannot_play_is_refused_at_the_start(change):
    good = team("Mew: Pound")
    with pytest.raises(UnplayableTeamError):
        start("kanto", good, Team((replace(good.sets[0], **change),)), 1)


def test_an_unknown_format_or_a_bad_seed_is_refused():
    good = team("Mew: Pound")
    with pytest.raises(UnknownFormatError, match="kanto"):
        start("johto", good, good, 1)
    with pytest.raises(ValueError, match="seed"):
        start("kanto", good, good, -1)
