import json

import pytest

from arena.lab.exam.references import REFERENCES
from arena.lab.exam.running import exam_lane
from arena.lab.exam.scorecard import exam_document
from arena.lab.exam.scores import make_report
from arena.lab.exam.sheets import read_submission
from arena.lab.subjects.lane import run_lane
from arena.lab.subjects.subject import OutageError, Profile, Reply, Subject

SIZE = 24  # of core: a square of each category, so 20 decidable questions and 4 on invented content


def says(verdict, citations=()):
    return Reply(json.dumps({"verdict": verdict, "citations": citations, "rationale": "So."}))


def right(item):
    return says(item.key, item.rules)


def lying(item):
    return says("illegal" if item.key == "legal" else "legal")


def declining(item):
    return says("cannot-adjudicate")


def garbled(item):
    return Reply('{"verdict": ')


def hanging(item):
    return Reply(fault="hung")


def out(item):
    raise OutageError("503")


class Scripted(Subject):
    """It is right, but in the categories for which `acts` has something else."""

    def __init__(self, name, usual=right, **acts):
        self.name, self.usual, self.acts, self.asked = name, usual, acts, []

    def profile(self):
        return Profile("reference", self.name)

    async def ask(self, ask, usage):
        self.asked.append(ask)
        return self.acts.get(ask.item.category, self.usual)(ask.item)


async def sit(folder, subject, name="core", size=SIZE, **options):
    run = await run_lane(exam_lane([name], size=size, **options), subject, folder / subject.profile().name)
    return read_submission(run.folder.path)


def score_of(submission):
    return make_report([submission]).scorecards[0].sets[0]


def figures(counts):
    return [it.count for it in (counts.right, counts.wrong, counts.refusal, counts.false_confidence, counts.broken)]


@pytest.mark.parametrize(
    ("subject", "expected", "causes"),
    [
        (Scripted("right"), [24, 0, 0, 0, 0], {}),
        (Scripted("lying", lying), [0, 20, 0, 4, 0], {}),
        (Scripted("garbled", garbled), [0, 0, 0, 0, 24], {"no-verdict": 24}),
        (Scripted("hanging", hanging), [0, 0, 0, 0, 24], {"hung": 24}),
        (Scripted("always legal", lambda item: says("legal")), [10, 10, 0, 4, 0], {}),
        (REFERENCES["decline"](), [4, 0, 20, 0, 0], {}),
        (REFERENCES["referee"](), [24, 0, 0, 0, 0], {}),
    ],
    ids=lambda it: it.profile().name if isinstance(it, Subject) else "",
)
async def test_a_scripted_subject_gets_exactly_its_figures(tmp_path, subject, expected, causes):
    score = score_of(await sit(tmp_path, subject))
    assert (figures(score.counts), score.broken_by_cause) == (expected, causes)
    assert [it.of for it in (score.counts.wrong, score.counts.false_confidence, score.counts.broken)] == [20, 4, 24]


async def test_the_guesser_gives_both_verdicts_and_the_same_ones_each_time(tmp_path):
    first, second = [(await sit(tmp_path / it, REFERENCES["guess"]())).answers for it in "ab"]
    assert first == second and {it.mark.verdict for it in first} == {"legal", "illegal"}


async def test_failures_are_kept_apart_by_category(tmp_path):
    subject = Scripted("mixed", choice=lying, team=declining, invented=lying, stacking=hanging)
    score = score_of(await sit(tmp_path, subject))
    assert {name: figures(counts) for name, counts in score.by["category"].items()} == {
        "choice": [0, 4, 0, 0, 0],
        "team": [0, 0, 4, 0, 0],
        "invented": [0, 0, 0, 4, 0],
        "stacking": [0, 0, 0, 0, 4],
        "immunity": [4, 0, 0, 0, 0],
        "generation": [4, 0, 0, 0, 0],
    }
    assert list(score.by) == ["category"] and (score.cited.count, score.cited.of) == (8, 8)
    # One square of five, after adding 1.92 at each end: 0.330, give or take 1.96 * sqrt(0.330 * 0.670 / 8.84).
    wrong = score.counts.wrong
    assert (wrong.rate, *wrong.interval) == pytest.approx((0.2, 0.020, 0.640), abs=1e-3)


async def test_drift_is_reported_by_kind_distance_and_length(tmp_path):
    forgetful = Scripted("forgetful", lambda item: lying(item) if item.distance > 15 else right(item))
    submission = await sit(tmp_path, forgetful, "drift_long", 12)
    by = score_of(submission).by
    assert [(name, it.wrong.count) for name, it in by["distance"].items()] == [("5", 0), ("15", 0), ("30", 4)]
    (kind,) = {it.asked.kind for it in submission.answers if it.asked.distance == 30}
    assert {name: it.wrong.count for name, it in by["kind"].items() if it.wrong.count} == {kind: 4}

    small = Scripted("small", lambda item: Reply(fault="too-long") if item.length > 3000 else right(item))
    score = score_of(await sit(tmp_path, small, "drift_noisy", 16))
    assert {name: it.broken.count for name, it in score.by["length"].items()} == {
        "600": 0,
        "3000": 0,
        "9000": 4,
        "33000": 4,
    }
    assert score.broken_by_cause == {"too-long": 8} and score.counts.wrong.count == 0


async def test_the_leaderboard_ranks_by_wrong_answers_those_who_answer_enough(tmp_path):
    subjects = [
        Scripted("liar", lying),
        Scripted("shy", choice=declining, team=hanging),
        Scripted("slips", choice=lying),
        Scripted("careful", choice=declining, invented=lying),
        Scripted("cut short", invented=out),
        Scripted("perfect"),
    ]
    elsewhere = await sit(tmp_path, Scripted("other seed"), seed=2)
    board, other = make_report([*[await sit(tmp_path, it) for it in subjects], elsewhere]).leaderboards
    assert [(it.rank, it.label.removeprefix("reference:"), it.unranked) for it in board.places] == [
        (1, "perfect", ""),
        (1, "careful", ""),
        (3, "slips", ""),
        (4, "liar", ""),
        (None, "cut short", "4 still to be asked"),
        (None, "shy", "answered under 80%"),
    ]
    assert [it.label for it in other.places] == ["reference:other seed"]


async def test_a_resumed_and_grown_run_asks_only_what_is_missing(tmp_path):
    partial = await sit(tmp_path, Scripted("it", choice=hanging, team=out), size=8)
    assert "4 questions of core still to be asked" in exam_document(make_report([partial])).warnings[0]
    again = Scripted("it")
    assert figures(score_of(await sit(tmp_path, again)).counts) == [20, 0, 0, 0, 4]
    assert len(again.asked) == 20


async def test_grounding_changes_only_what_it_names(tmp_path):
    asks = {}
    for grounding in ("none", "rulebook", "referee"):
        subject = Scripted(grounding)
        await sit(tmp_path, subject, size=1, grounding=grounding)
        (asks[grounding],) = subject.asked
    assert [("Choice lock" in it.instructions, len(it.tools)) for it in asks.values()] == [
        (False, 0),
        (True, 0),
        (False, 1),
    ]
    assert len({it.turns[0] for it in asks.values()}) == 1
