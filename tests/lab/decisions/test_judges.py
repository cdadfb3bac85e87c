import pytest

from arena.lab.decisions.calibration import calibrate, shipped_calibration
from arena.lab.decisions.games import Game
from arena.lab.decisions.judges import JudgeError, find_judge, find_judges, judge_game
from tests.replay.battles import recorded, with_step

OWN = "tests.lab.decisions.own_judges:"


def judged(name, record=None):
    return judge_game(find_judge(OWN + name), Game(record or recorded(1)))


def test_the_default_judges_are_of_three_families_and_their_calibrations_are_current():
    judges = find_judges([])
    assert len({judge.family for judge in judges}) == 3
    for calibration in map(shipped_calibration, judges):
        assert calibration, "Run: python scripts/compiled.py scripts/calibrate_judges.py"
        assert calibration.heuristic < calibration.random < calibration.threshold < calibration.cap


def test_a_shipped_calibration_is_what_measuring_gives():
    measured, shipped = calibrate("heuristic", workers=1), shipped_calibration(find_judge("heuristic"))
    assert (measured.threshold, measured.cap, measured.t) == pytest.approx((shipped.threshold, shipped.cap, shipped.t))
    assert measured.cap < 10  # With the bot's penalty on dead choices, it would be about 100.


@pytest.mark.parametrize("name", ["Noise", "Flat", "Contrary", "Silent"])
def test_a_judge_that_cannot_tell_random_from_heuristic_is_refused(name):
    with pytest.raises(JudgeError, match="cannot tell random from heuristic"):
        calibrate(OWN + name, workers=1)


def test_a_judge_with_two_scores_still_finds_blunders():
    assert calibrate(OWN + "Moves", workers=1).threshold < 1


def test_one_family_is_never_alone():
    assert [it.spec for it in find_judges(["rollouts", "rollouts:steps=2", " rollouts"])] == [
        "rollouts",
        "rollouts:steps=2",
        "heuristic",
    ]
    assert [it.spec for it in find_judges(["heuristic"])] == ["heuristic", "expectimax"]


@pytest.mark.parametrize(
    ("spec", "why"),
    [
        ("rolouts", "The judges are: expectimax, heuristic, rollouts"),
        ("", "Unknown judge"),
        ("random", "has no scores"),
        ("rollouts:samples=1", "cannot be '1'"),
        ("expectimax:seed=3", "takes no seed"),
        ("missing.py:Judge", "missing.py"),
    ],
)
def test_a_bad_spec_is_refused_with_the_reason(spec, why):
    with pytest.raises(JudgeError, match=why):
        find_judge(spec)


@pytest.mark.parametrize(("name", "why"), [("Partial", "each legal choice"), ("NotANumber", "finite")])
def test_scores_are_checked(name, why):
    with pytest.raises(JudgeError, match=why):
        judged(name)


def test_choices_that_differ_by_rounding_are_equal():
    assert {it.regret for it in judged("Rounding").choices} == {0}


def test_a_judge_sees_every_request_and_scores_only_the_agent_s_own_choices():
    choices = judged("Counting", with_step(recorded(1), 1, choosers=("clock", "agent"))).choices
    first = [next(it for it in choices if it.side == side) for side in (0, 1)]
    assert [it.scores[it.choice] for it in first] == [2, 1]


def test_a_judge_is_seeded_anew_for_each_seat_and_game():
    def draws(seed):
        return [it.scores[next(iter(it.scores))] for it in judged("Noise", recorded(seed)).choices[:2]]

    assert draws(1) == draws(1) and len({*draws(1), *draws(2)}) == 4


def test_choices_that_a_judge_declines_are_counted():
    silent = judged("Silent")
    assert not silent.choices and sum(silent.declined) == len(judged("Flat").choices)
