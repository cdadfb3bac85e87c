import numpy as np
import pytest
from scipy import stats

from arena.lab.differences import bootstrap_interval, difference
from arena.lab.statistics import clustered_mean
from error_rates import difference_coverage


def test_the_bootstrap_is_scipy_s_and_the_same_in_any_order():
    rng = np.random.default_rng(0)
    sizes = rng.choice([2, 4, 6], 150)
    totals = rng.binomial(sizes, 0.6) - rng.binomial(sizes, 0.5)
    expected = stats.bootstrap(
        (totals, sizes), lambda a, b, axis: a.sum(axis) / b.sum(axis), paired=True, method="percentile", random_state=1
    )
    clusters = list(zip(totals.tolist(), sizes.tolist(), strict=True))
    assert bootstrap_interval(clusters) == pytest.approx(expected.confidence_interval, abs=0.004)
    assert bootstrap_interval(clusters) == bootstrap_interval(clusters[::-1])


def test_a_few_seeds_that_agree_decide_nothing():
    few, more = difference([(2, 2)] * 3), difference([(-2, 2)] * 8)
    assert (few.interval, few.verdict, more.verdict) == ((1, 1), "cannot tell", "worse")
    assert difference([(2, 2)] * few.seeds_needed).verdict == "better"


def test_the_seeds_said_to_be_needed_show_the_difference_four_times_in_five():
    sample = [2] * 9 + [0] * 15 + [-2] * 6
    found, rng = difference([(total, 2) for total in sample]), np.random.default_rng(1)
    assert (found.verdict, found.needed_for) == ("cannot tell", pytest.approx(0.1))
    runs = rng.choice(sample, (300, found.seeds_needed)).tolist()
    assert 0.74 < np.mean([clustered_mean([(it, 2) for it in run], least=-1).low > 0 for run in runs]) < 0.88


def test_equal_arms_are_seldom_told_apart():
    bootstrap, guard, told = difference_coverage(120, (0.5, 0.5), seeds=40)
    assert bootstrap > 0.9 and guard > 0.92 and told < 0.08
