from random import Random

import pytest

from arena.players import START_RATING, Rated, after_game, rating_margin, wilson


@pytest.mark.parametrize(("score", "change"), [(1, 32 / 11), (0.5, -144 / 11), (0, -320 / 11)])
@pytest.mark.parametrize("verified", [True, False])
def test_400_points_are_odds_of_ten_to_one(score, change, verified):
    strong, weak = Rated(1900, verified), Rated(1500, verified)
    assert after_game(strong, weak, score) == pytest.approx(1900 + change)
    assert after_game(weak, strong, 1 - score) == pytest.approx(1500 - change)


def test_an_unverified_rating_cannot_move_a_verified_one_but_the_reverse_counts():
    assert {after_game(Rated(START_RATING, True), Rated(rigged, False), 1) for rigged in (100, 3000)} == {1516}
    assert after_game(Rated(1500, False), Rated(1900, True), 1) == pytest.approx(1500 + 320 / 11)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(0, 0, (0, 1)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (81, 263, (0.2553, 0.3662))],
)
def test_the_wilson_interval(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize("games", [3, 30, 300])
def test_a_ratings_margin_holds_the_true_strength_about_95_times_in_100(games):
    rng, inside = Random(games), 0
    for _ in range(1000):
        strength, rating = rng.gauss(START_RATING, 150), START_RATING
        for _ in range(games):
            foe = rng.gauss(rating, 100)
            won = rng.random() < 1 / (1 + 10 ** ((foe - strength) / 400))
            rating = after_game(Rated(rating, True), Rated(foe, True), won)
        inside += abs(rating - strength) < rating_margin(games)
    assert inside >= 930
