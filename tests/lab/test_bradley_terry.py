from math import log, sqrt

import numpy as np
import pytest
from scipy import optimize, special

from arena.lab.bradley_terry import ELO, Meeting, bradley_terry
from error_rates import rating_coverage


def rated(**results):
    """`ab=(3, 1)` is three wins of a over b, and one of b over a."""
    games = [(*pair, score) for pair, (won, lost) in results.items() for score in [1] * won + [0] * lost]
    return {it.id: it for it in bradley_terry([Meeting(*game, seed) for seed, game in enumerate(games)])}


def test_the_ratings_are_those_that_scipy_finds_most_likely():
    wins = np.array([[0, 700, 900], [300, 0, 550], [100, 450, 0]])
    fit = optimize.minimize(lambda it: -(wins * special.log_expit(it[:, None] - it[None, :])).sum(), np.zeros(3)).x
    found = rated(ab=(700, 300), ac=(900, 100), bc=(550, 450))
    assert [it.rating for it in found.values()] == pytest.approx(ELO * (fit - fit.mean()), abs=0.3)


def test_two_players_get_the_log_odds_and_their_standard_error():
    best, margin = rated(ab=(1500, 500))["a"], 1.96 * sqrt(1 / 1500 + 1 / 500)
    assert best.interval == pytest.approx((ELO * (log(3) - margin) / 2, ELO * (log(3) + margin) / 2), abs=0.2)


def test_a_clean_sweep_has_no_bound_on_one_side_and_leaves_the_rest_alone():
    found = rated(ab=(40, 0), bc=(25, 15), cd=(40, 0))
    assert list(found) == list("abcd") and [it.anchor for it in found.values()] == [False, True, True, False]
    assert found["a"].interval[0] > 100 and found["a"].interval[1] is None and found["d"].interval[0] is None
    assert found["b"].interval == pytest.approx(rated(bc=(25, 15))["b"].interval, abs=5)


def test_players_that_no_games_connect_are_rated_apart():
    found = rated(ab=(30, 10), cd=(10, 10))
    assert [(id, it.group) for id, it in found.items()] == [("a", 1), ("b", 1), ("c", 2), ("d", 2)]
    assert found["a"].rating == pytest.approx(rated(ab=(30, 10))["a"].rating)


@pytest.mark.parametrize(("ratings", "seeds"), [((0, 50, 100, 200), 30), ((0, 700, 800, 1000), 5)])
def test_the_intervals_cover(ratings, seeds):
    assert 0.925 < rating_coverage(200, ratings, seeds) < 0.98
