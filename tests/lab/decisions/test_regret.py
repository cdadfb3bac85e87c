from random import Random

import pytest

from arena.lab.decisions.games import Entry
from arena.lab.decisions.regret import summarize_regret
from arena.lab.decisions.scores import Calibration, Judged, JudgedChoice


def game(number, first, second, family="f", players=("a", "b")):
    """`first` and `second` are the seats' regrets. The first seat wins."""
    choices = [
        JudgedChoice(1, 1, side, "played", {"played": -regret, "best": 0.0})
        for side, regrets in enumerate((first, second))
        for regret in regrets
    ]
    entry = Entry(str(number), "replay", "", "", str(number), players, "p1", str(number))
    return entry, Judged("unit", choices, (0, 0), family, Calibration(0.5, 1.0, 100, 0.3, 0.1, 9.0))


def games(first, second, family):
    return [game(number, [first] * 20, [second] * 20, family) for number in range(30)]


def test_the_figures_of_one_game():
    one, other = summarize_regret({"j": [game(0, [0, 0, 0.2, 0.5, 100], [0.9])]}).judges[0].players
    assert (one.id, one.games, one.choices, one.win_rate.value, other.win_rate.value) == ("a", 1, 5, 1, 0)
    values = [it.value for it in (one.blunder_rate, one.median_regret, one.winsorized_mean, one.match_rate)]
    assert values == pytest.approx([0.2, 0.2, 0.34, 0.4])


@pytest.mark.parametrize(
    ("other", "tau", "beaten"),
    [
        (games(0.2, 0.8, "g"), 1, ["b"]),
        (games(0.8, 0.2, "g"), -1, []),
        (games(0.50, 0.51, "g"), 1, []),
        (games(0.5, 0.5, "g"), None, []),
        (games(0.2, 0.8, "f"), 1, []),
    ],
    ids=["agreed", "opposed", "within error", "level", "one family"],
)
def test_an_ordering_is_claimed_only_where_two_families_agree(other, tau, beaten):
    regret = summarize_regret({"one": games(0.1, 0.6, "f"), "other": other})
    assert regret.agreement[0].tau == tau
    assert regret.better_than.get("a", []) == beaten and not regret.better_than.get("b")


def test_intervals_cover_where_a_game_s_choices_go_together():
    rng, covered = Random(1), [0, 0, 0]
    for _ in range(200):
        moods = [rng.random() for _ in range(20)]
        played = [
            game(n, [mood if rng.random() < 0.8 else rng.random() for _ in range(12)], [])
            for n, mood in enumerate(moods)
        ]
        (player,) = summarize_regret({"j": played}).judges[0].players
        for place, it in enumerate((player.blunder_rate, player.median_regret, player.winsorized_mean)):
            covered[place] += it.interval[0] <= 0.5 <= it.interval[1]
    assert min(covered) >= 184, covered
