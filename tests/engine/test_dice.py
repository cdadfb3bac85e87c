"""What fixed luck cannot see. The seeds are fixed, and each bound is four standard errors wide."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import sqrt
from random import Random
from statistics import correlation

import pytest

from arena.dealing import random_team
from arena.engine import legal, resolve, start
from arena.engine.dice import GENDER, Dice
from arena_protocol.events import CouldNotMove, CriticalHit, Damaged, HitCount, Missed, MoveUsed, StatusInflicted
from random_play import pick
from tests.engine.duel import duel, team

SAMPLES = 6000


@cache
def first_turns(first, second, turns=1):
    """For each seed, the events of the first turns."""
    teams, samples = (team(first), team(second)), []
    for seed in range(SAMPLES):
        state, _ = start("kanto", *teams, seed)
        samples.append([])
        for _ in range(turns):
            state, events = resolve(state, legal(state, 0)[0], legal(state, 1)[0])
            samples[-1] += events
    return samples


def count(events, kind, side=None):
    return sum(isinstance(event, kind) and side in (None, event.side) for event in events)


def assert_rate(outcomes, expected):
    assert sum(outcomes) / len(outcomes) == pytest.approx(
        expected, abs=4 * sqrt(expected * (1 - expected) / len(outcomes))
    )


def assert_shares(values, expected):
    assert set(values) == set(expected)
    for value, share in expected.items():
        assert_rate([it == value for it in values], share)


def test_speed_ties_are_fair_and_drawn_again_each_turn():
    movers = [[it.side for it in events if isinstance(it, MoveUsed)] for events in first_turns(*["Mew: Splash"] * 2, 2)]
    assert_shares([(it[0], it[2]) for it in movers], {(a, b): 1 / 4 for a in ("p1", "p2") for b in ("p1", "p2")})


@pytest.mark.parametrize(
    ("attacker", "rate"),
    [("Mew: Pound", 1 / 24), ("Mew: Slash", 1 / 8), ("Mew @ Scope Lens: Slash", 1 / 2)],
)
def test_critical_hit_rates(attacker, rate):
    assert_rate([count(events, CriticalHit) for events in first_turns(attacker, "Snorlax: Splash")], rate)


def test_accuracy_and_added_effects_are_rolled_apart():
    turns = first_turns("Mew: Thunder", "Snorlax: Splash")
    assert_rate([count(events, Missed) for events in turns], 0.3)
    hits = [events for events in turns if not count(events, Missed)]
    assert_rate([count(events, StatusInflicted) for events in hits], 0.3)
    assert_rate([count(events, CriticalHit) for events in hits], 1 / 24)


def test_the_two_added_effects_of_one_move_are_rolled_apart():
    turns = first_turns("Mew [Serene Grace]: Fire Fang", "Snorlax: Splash")
    hits = [events for events in turns if not count(events, Missed)]
    outcomes = [(count(events, StatusInflicted), count(events, CouldNotMove)) for events in hits]
    assert_shares(outcomes, {(0, 0): 0.64, (0, 1): 0.16, (1, 0): 0.16, (1, 1): 0.04})


def test_the_sixteen_damage_rolls_are_equally_likely():
    rolls = Counter(duel("Mewtwo: Psystrike", "Mew [Shell Armor]: Splash").play(luck=it / 16).p2.hp for it in range(16))
    turns = first_turns("Mewtwo: Psystrike", "Mew [Shell Armor]: Splash")
    left = [next(it.hp for it in events if isinstance(it, Damaged)) for events in turns]
    assert_shares(left, {hp: times / 16 for hp, times in rolls.items()})


def test_sleep_costs_one_to_three_turns_equally():
    games = first_turns("Mew: Spore", "Snorlax: Splash", 4)
    tries = [[it for it in events if isinstance(it, CouldNotMove | MoveUsed) and it.side == "p2"] for events in games]
    lost = [[type(it) for it in events].index(MoveUsed) for events in tries]
    assert_shares(lost, {1: 1 / 3, 2: 1 / 3, 3: 1 / 3})


def test_full_paralysis_is_one_in_four():
    assert_rate([count(events, CouldNotMove) for events in first_turns("Mew: Glare", "Snorlax: Splash")], 1 / 4)


@pytest.mark.parametrize(
    ("item", "shares"), [("", {2: 0.35, 3: 0.35, 4: 0.15, 5: 0.15}), (" @ Loaded Dice", {4: 0.5, 5: 0.5})]
)
def test_multi_hit_counts(item, shares):
    turns = first_turns(f"Mew{item}: Bullet Seed", "Snorlax: Splash")
    assert_shares([next(it.hits for it in events if isinstance(it, HitCount)) for events in turns], shares)


def test_each_hit_of_a_move_rolls_its_own_critical_hit():
    turns = first_turns("Mew @ Scope Lens: Double Kick", "Slowbro: Splash")
    assert_shares([count(events, CriticalHit) for events in turns], {0: 49 / 64, 1: 14 / 64, 2: 1 / 64})


def test_one_seats_luck_does_not_depend_on_what_the_other_rolls():
    def own_luck(foe):
        turns = first_turns("Snorlax: Thunder", foe)
        return [(count(events, Missed, "p2"), count(events, CriticalHit, "p2")) for events in turns]

    assert own_luck("Mew: Splash") == own_luck("Mew: Bullet Seed")


def test_rolls_are_uncorrelated_across_turns_seats_purposes_repeats_and_neighbouring_seeds():
    addresses = [(1, 0, 0, 0), (2, 0, 0, 0), (1, 1, 0, 0), (1, 0, 0, 1), *((1, 0, it, 0) for it in range(1, GENDER))]
    dice = [Dice(seed) for seed in range(SAMPLES + 1)]
    series = [[it.roll(*address) for it in dice[:-1]] for address in addresses]
    series.append([it.roll(*addresses[0]) for it in dice[1:]])
    assert max(abs(correlation(*pair)) for pair in combinations(series, 2)) < 4 / sqrt(SAMPLES)


def test_a_gender_that_the_sheet_leaves_out_is_drawn_evenly():
    assert_rate([duel("Snorlax: Rest", "Mew: Rest", seed).p1.gender == "F" for seed in range(1000)], 0.5)


def test_neither_seat_has_an_advantage_in_mirror_games():
    rng, winners = Random(1), []
    for _ in range(100):
        mirrored = random_team("kanto", rng)
        for _ in range(15):
            state, _ = start("kanto", mirrored, mirrored, rng.getrandbits(64))
            while state.winner is None:
                state, _ = resolve(state, pick(legal(state, 0), rng.random), pick(legal(state, 1), rng.random))
            winners.append(state.winner)
    assert_rate([winner == "p1" for winner in winners if winner != "draw"], 0.5)
