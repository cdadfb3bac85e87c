from random import Random

import numpy as np
import pytest
from scipy import stats

from arena.lab.statistics import clustered_mean, mean_score, paired_difference
from arena.players import wilson
from error_rates import rate_coverage


def test_all_or_nothing_scores_get_the_agresti_coull_interval():
    # 81 of 263: (81 + z²/2) / (263 + z²) = 0.31075, and z times its standard error is 0.05553.
    estimate = mean_score(dict(enumerate([1.0] * 81 + [0.0] * 182)))
    assert estimate == pytest.approx((81 / 263, 0.25522, 0.36628, 263), abs=1e-4)


def test_split_pairs_narrow_the_interval_and_a_clean_sweep_still_has_one():
    split, swept = mean_score(dict(enumerate([0.5] * 100))), mean_score(dict(enumerate([1.0] * 100)))
    assert 0.48 < split.low < 0.5 < split.high < 0.52
    assert 0.95 < swept.low < 0.97 and swept.high == 1


def test_a_difference_uses_only_the_pairs_that_both_finished():
    estimate = paired_difference({0: 1.0, 1: 0.5, 2: 0.0}, {1: 0.0, 2: 0.0, 3: 1.0})
    assert (estimate.mean, estimate.pairs) == (0.25, 2)


def test_the_intervals_cover_the_truth_when_a_deal_favours_one_agent():
    rng, scores_covered, differences_covered = Random(1), 0, 0
    for _ in range(1000):
        luck = [rng.uniform(-0.3, 0.3) for _ in range(100)]
        strong, weak = (
            {pair: ((rng.random() < rate + it) + (rng.random() < rate + it)) / 2 for pair, it in enumerate(luck)}
            for rate in (0.7, 0.6)
        )
        score, difference = mean_score(strong), paired_difference(strong, weak)
        scores_covered += score.low <= 0.7 <= score.high
        differences_covered += difference.low <= 0.1 <= difference.high
    assert 935 <= scores_covered <= 975 and 935 <= differences_covered <= 975


def test_clusters_of_any_size_get_the_delta_method_s_variance():
    rng = Random(2)
    clusters = [(sum(rng.random() < 0.6 for _ in range(size)), size) for size in [2, 4, 6] * 10]
    totals, sizes = np.array(clusters).T
    mean, gradient = totals.sum() / sizes.sum(), np.array([1, -totals.sum() / sizes.sum()]) / sizes.mean()
    error = np.sqrt(gradient @ np.cov(totals, sizes, bias=True) @ gradient / len(clusters))
    assert clustered_mean(clusters, added=0) == pytest.approx((mean, *stats.norm.interval(0.95, mean, error), 30))


def test_wilson_s_interval_is_scipy_s():
    for wins, games in ((0, 7), (81, 263), (40, 40)):
        assert wilson(wins, games) == pytest.approx(stats.binomtest(wins, games).proportion_ci(method="wilson"))


def test_games_that_share_a_seed_fool_wilson_s_interval_and_not_the_paired_one():
    plain, paired = rate_coverage(2000, rate=0.5, seeds=60, games=6, shared=0.3)
    assert plain < 0.85 and 0.935 < paired < 0.975


@pytest.mark.parametrize(("rate", "seeds"), [(0.5, 3), (0.8, 5), (0.98, 5), (0.98, 40), (0.02, 120)])
def test_the_paired_interval_covers_on_few_seeds_and_at_lopsided_rates(rate, seeds):
    assert rate_coverage(600, rate, seeds, games=2, shared=0.3)[1] > 0.935
