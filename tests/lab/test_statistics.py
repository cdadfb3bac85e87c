from random import Random

import pytest

from arena.lab.statistics import mean_score, paired_difference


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
