from random import Random

import pytest

from arena.engine import parse_team
from arena.lab.table import Deal, Table
from arena_agents.bots.heuristic import Heuristic
from arena_agents.judges.expectimax import ExpectimaxJudge
from arena_agents.judges.heuristic import HeuristicJudge
from arena_agents.judges.rollouts import RolloutJudge
from arena_agents.judges.sampling import level_with_best

JOLTEON = parse_team("Jolteon\nAbility: Volt Absorb\n- Thunderbolt\n- Shadow Ball\n- Tackle")
GOLEM = parse_team("Golem\nAbility: Rock Head\n- Earthquake\n- Rock Polish")
ALAKAZAM = parse_team("Alakazam\nAbility: Synchronize\n- Seismic Toss\n- Night Shade\n- Splash")


def opening(mine, theirs, side=0):
    table = Table(Deal("kanto", (theirs, mine) if side else (mine, theirs), 1), ("a", "b"))
    table.offer()
    return table.requests[side]


def test_a_dead_choice_costs_about_a_turn_and_the_others_are_the_bot_s():
    request = opening(JOLTEON, GOLEM)
    bot, judge = Heuristic().scores(request), HeuristicJudge().scores(request)
    assert bot.pop("move thunderbolt") < -50 and 0 < max(bot.values()) - judge.pop("move thunderbolt") < 2
    assert judge == bot


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("judge", [lambda: ExpectimaxJudge(1, 12, seed=1), lambda: RolloutJudge(2, 24, seed=1)])
def test_choices_that_do_the_same_score_the_same_and_an_idle_one_less(judge, side):
    scores = judge().scores(opening(ALAKAZAM, JOLTEON, side))
    assert 0 <= scores["move splash"] < scores["move seismictoss"] == scores["move nightshade"] <= 1


def test_noise_seldom_charges_equal_choices_and_hides_no_clear_gap():
    rng = Random(1)
    trials = [level_with_best([[rng.gauss(mean, 0.1) for mean in (1, 1, 0.7)] for _ in range(32)]) for _ in range(200)]
    assert sum(first != second for first, second, _ in trials) < 20
    assert all(0.2 < max(scores) - scores[2] < 0.4 for scores in trials)
