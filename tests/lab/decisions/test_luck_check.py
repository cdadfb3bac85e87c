from random import Random

import luck_check
from arena.lab.decisions.luck_statistics import Outcome


def failures(luck_of):
    rng, pairs = Random(0), []
    for number in range(150):
        scores = rng.randrange(2), rng.randrange(2)
        outcomes = [Outcome(number, score, [luck_of(score, seat, rng)]) for seat, score in enumerate(scores)]
        pairs.append(luck_check.Measured(outcomes, False, 0.0))
    return [line.split(":")[0].split(",")[0] for line, passed in luck_check.checks(pairs) if not passed]


def test_the_checks_catch_a_bias_toward_a_player_or_a_seat_and_a_useless_value():
    assert failures(lambda score, seat, rng: 0.8 * score - 0.4 + rng.gauss(0, 0.1)) == []
    assert "Win rate" in failures(lambda score, seat, rng: 0.8 * score - 0.2 + rng.gauss(0, 0.1))
    assert failures(lambda score, seat, rng: 0.8 * score - 0.2 - 0.4 * seat + rng.gauss(0, 0.1)) == ["p1's mean luck"]
    assert failures(lambda score, seat, rng: rng.gauss(0, 0.3)) == ["Variance"] * 2


def test_luck_explains_most_of_some_real_games():
    names = list(luck_check.library("kanto"))
    numbers = [names.index(name) + len(names) * lap for name in ("sand", "offence") for lap in range(2)]
    outcomes = [it for number in numbers for it in luck_check.measure_pair("quick", "mirror", number).outcomes]
    assert luck_check.game_ratio(outcomes) < 0.5
