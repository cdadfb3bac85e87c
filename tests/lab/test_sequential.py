from itertools import repeat

import numpy as np
import pytest
from scipy import optimize, stats

from arena.lab.sequential import SequentialTest, evidence_against
from error_rates import sequential_outcomes


def test_on_all_or_nothing_scores_the_likelihood_is_the_binomial_s():
    expected = stats.binom.logpmf(30, 50, 0.6) - stats.binom.logpmf(30, 50, 0.45)
    assert evidence_against({1.0: 30, 0.0: 20}, 0.45) == pytest.approx(expected)


@pytest.mark.parametrize("seen", [[3, 1, 20, 2, 9], [0, 0, 12, 0, 5]])
def test_the_likelihood_is_that_of_scipy_s_constrained_fit(seen):
    scores, seen = np.linspace(0, 1, 5), np.array(seen)
    fit = optimize.minimize(
        lambda shares: -seen @ np.log(shares),
        np.full(5, 0.2),
        method="SLSQP",
        bounds=[(1e-9, 1)] * 5,
        constraints=optimize.LinearConstraint([np.ones(5), scores], [1, 0.5], [1, 0.5]),
        tol=1e-10,
    )
    counts = {score: count for score, count in zip(scores, seen, strict=True) if count}
    assert evidence_against(counts, 0.5) == pytest.approx(fit.fun - seen.sum() * stats.entropy(seen), abs=1e-4)


# A sweep gains log(0.55 / 0.5) a pair towards log(40), and a split log(0.5 / 0.45) towards log(20).
@pytest.mark.parametrize(("score", "decision", "pairs"), [(1, "better", 39), (0, "worse", 39), (0.5, "close", 29)])
def test_pairs_that_all_go_one_way_stop_it_when_they_should(score, decision, pairs):
    test = SequentialTest()
    assert (test.extend(repeat(score)), test.add(1 - score), test.pairs) == (decision, decision, pairs)


@pytest.mark.parametrize(("margin", "drawn"), [(0.2, 0), (0.45, 0), (0.12, 0.7)])
def test_it_keeps_its_error_rates(margin, drawn):
    assert sequential_outcomes(200, 0.5, margin, drawn)[0]["close"] > 0.92
    assert sequential_outcomes(200, 0.5 + margin, margin, drawn)[0]["better"] > 0.92


def test_an_impossible_margin_is_refused():
    with pytest.raises(ValueError, match="margin"):
        SequentialTest(margin=0.5)
