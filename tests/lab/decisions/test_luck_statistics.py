from random import Random
from statistics import fmean

import pytest

from arena.lab.decisions.luck_statistics import Outcome, contrast, without_luck


def test_a_samples_coefficient_owes_nothing_to_its_own_games():
    rng = Random(0)
    others = [Outcome(number, rng.randrange(2), [rng.uniform(-0.3, 0.3)]) for number in range(12)]
    slopes = []
    for own in ([(1, 0.4), (1, 0.1)], [(0, 0.5), (1, -0.9)]):
        adjusted = without_luck([*others, *(Outcome("own", score, [luck]) for score, luck in own)])[-2:]
        slopes += [(score - after) / luck for (score, luck), after in zip(own, adjusted, strict=True)]
    assert slopes == pytest.approx(slopes[:1] * 4) and 0 < slopes[0] < 1


def test_luck_that_decides_nothing_is_hardly_taken_out_and_one_sample_takes_it_whole():
    rng = Random(1)
    assert without_luck([Outcome(it, 1, [rng.uniform(-0.5, 0.5)]) for it in range(400)]) == pytest.approx(
        [1] * 400, abs=0.01
    )
    assert without_luck([Outcome(0, 1, [0.2, 0.3]), Outcome(0, 0, [-0.5, -0.5])]) == pytest.approx([0.75, 0.5])


def test_small_runs_stay_unbiased_where_luck_is_skewed():
    rng, means = Random(2), []
    for _ in range(1000):
        wins = [rng.random() < 0.8 for _ in range(4)]
        means.append(fmean(without_luck([Outcome(at, won, [won - 0.8]) for at, won in enumerate(wins)])))
    assert fmean(means) == pytest.approx(0.8, abs=0.02)


def test_the_better_opinion_gets_the_weight():
    rng = Random(3)
    outcomes = [Outcome(at, at % 2, [rng.gauss(0, 0.3), at % 2 - 0.5]) for at in range(400)]
    assert without_luck(outcomes) == pytest.approx([0.5] * 400, abs=0.02)


def test_a_quarter_of_the_variance_saves_three_games_for_each():
    found = contrast([(2, 2), (0, 2)] * 50, [(1.5, 2), (0.5, 2)] * 50)
    assert (found.games, found.samples, found.variance_ratio, found.games_saved) == (200, 100, 0.25, 600)
    assert found.raw_interval[0] < found.interval[0] < 0.5 < found.interval[1] < found.raw_interval[1]


def test_no_saving_is_claimed_from_few_samples_a_clean_sweep_or_more_noise():
    assert contrast([(2, 2), (0, 2)], [(1.1, 2), (1, 2)]).games_saved is None
    sweep = contrast([(2, 2)] * 20, [(2.1, 2), (2, 2)] * 10)
    assert sweep.games_saved is None and sweep.interval[1] == sweep.mean > 1
    assert contrast([(1.5, 2), (0.5, 2)] * 10, [(2, 2), (0, 2)] * 10).games_saved == 0
