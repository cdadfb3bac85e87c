import math

import pytest

from arena.analysis.dead import dead_kind
from arena.analysis.reconstruct import reconstruct
from arena.engine import parse_choice
from arena.lab.pairs import Series, play_pairs
from arena.lab.statistics import Tally
from arena_agents.bots.heuristic import Heuristic
from tests.analysis.positions import Position, random_positions, request_for


@pytest.mark.parametrize(
    ("best", "mine", "theirs", "steps"),
    [
        ("move thunderbolt", "Starmie: Surf, Psychic, Thunderbolt", "Gyarados: Splash", []),
        ("move surf", "Starmie: Hydro Pump, Surf", "Geodude: Splash", []),
        (
            "move aquajet",
            "Kabutops: Liquidation, Aqua Jet, False Swipe",
            "Jolteon: Splash",
            ["falseswipe/splash"] * 5,
        ),
        ("switch 3", "Gyarados: Waterfall; Slowbro: Surf; Rhydon: Earthquake", "Jolteon: Splash", []),
        ("move softboiled", "Chansey: Pound, Soft-Boiled", "Abra: Super Fang, Splash", ["pound/superfang"]),
        ("move willowisp", "Weezing: Smog, Will-O-Wisp", "Tauros: Splash", []),
        ("move stealthrock", "Chansey: Pound, Stealth Rock", "Mew: Splash" + "; Abra: Splash" * 5, []),
        ("move swordsdance", "Scyther: Aerial Ace, Swords Dance", "Snorlax: Splash", []),
        ("move sleeptalk", "Snorlax: Body Slam, Sleep Talk", "Abra: Spore", ["bodyslam/spore"]),
        ("move fakeout", "Persian: Scratch, Fake Out", "Machamp: Splash", []),
        ("move scratch", "Persian: Fake Out, Scratch", "Machamp: Splash", ["scratch/splash"]),
    ],
)
def test_it_finds_the_sensible_choice(best, mine, theirs, steps):
    assert Heuristic().choose(Position(mine, theirs, *steps).request) == best


def test_it_replaces_a_fainted_pokemon_with_the_best_match():
    position = Position("Abra: Memento; Onix: Tackle; Jolteon: Thunderbolt", "Gyarados: Splash", "memento/splash")
    assert Heuristic().choose(position.request) == "switch 3"


def test_a_dead_move_ranks_below_a_switch_into_a_knockout():
    position = Position("Snorlax: Tackle, Recover; Abra: Splash", "Gengar: Splash")
    assert Heuristic().choose(position.request) == "switch 2"


def test_every_choice_has_a_score_and_dead_ones_are_below_all_live_ones():
    mixed = 0
    for state, events, side in random_positions(range(100, 108)):
        request = request_for(state, events, side)
        scores = Heuristic().scores(request)
        assert list(scores) == request.legal
        assert all(map(math.isfinite, scores.values()))
        guess = reconstruct(request.view)
        dead = {choice for choice in scores if (move := parse_choice(choice).move) and dead_kind(guess, side, move)}
        if dead and (live := scores.keys() - dead):
            mixed += 1
            assert max(map(scores.get, dead)) < min(map(scores.get, live))
    assert mixed > 100


def test_it_wins_nine_games_in_ten_against_random():
    score = Tally(play_pairs("heuristic", "random", Series(), 20)).outcomes
    assert score.total() == 40
    assert score["wins"] >= 36
