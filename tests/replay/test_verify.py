import pytest
from msgspec.structs import replace

from arena import engine
from arena.replay.phrases import LOST, NO_RESULT
from arena.replay.verify import Verdict, verify
from tests.replay.battles import recorded, unfinished, with_step

RECORD = recorded(1)
STEPS = RECORD.steps
LAST = len(STEPS) - 1
LOSER = "p1" if RECORD.winner == "p2" else "p2"


def reseeded():
    setup = engine.decode_setup(RECORD.setup)
    return replace(RECORD, setup=engine.encode_setup(engine.start("kanto", *setup.teams, setup.seed + 1)[0]))


@pytest.mark.parametrize(
    "record",
    [
        RECORD,
        unfinished(RECORD),
        replace(unfinished(RECORD, 0), setup=b""),
        with_step(RECORD, 1, choosers=("clock", "agent")),
        *(replace(unfinished(RECORD), winner=LOSER, reason=reason) for reason in LOST),
        *(replace(unfinished(RECORD), reason=reason) for reason in NO_RESULT),
    ],
    ids=["whole", "running", "waiting", "clock", *LOST, *NO_RESULT],
)
def test_an_honest_record_verifies(record):
    assert verify(record) == Verdict("verified")


@pytest.mark.parametrize(("field", "word"), [("position", "state"), ("events", "events")])
@pytest.mark.parametrize("number", [0, 5, LAST])
def test_one_changed_bit_names_its_step(field, word, number):
    data = getattr(STEPS[number], field)
    verdict = verify(with_step(RECORD, number, **{field: data[:-1] + bytes([data[-1] ^ 1])}))
    assert (verdict.outcome, verdict.step) == ("failed", number)
    assert verdict.detail.startswith(f"step {number}: the stored {word}")


@pytest.mark.parametrize(
    ("record", "step"),
    [
        pytest.param(with_step(with_step(RECORD, 7, events=b""), 3, events=b""), 3, id="the first of two"),
        pytest.param(replace(RECORD, steps=STEPS[1:]), 0, id="first dropped"),
        pytest.param(replace(RECORD, steps=STEPS[:4] + STEPS[5:]), 4, id="middle dropped"),
        pytest.param(replace(RECORD, steps=STEPS[:-1]), LAST, id="last dropped"),
        pytest.param(replace(RECORD, steps=[]), 0, id="all dropped"),
        pytest.param(replace(RECORD, steps=STEPS[:5] + STEPS[4:]), 5, id="repeated"),
        pytest.param(replace(RECORD, steps=STEPS + STEPS[-1:]), LAST + 1, id="added at the end"),
        pytest.param(with_step(RECORD, 1, choices=("move splash", "switch 2")), 1, id="illegal choice"),
        pytest.param(with_step(RECORD, 1, choices=("dance", None)), 1, id="unreadable choice"),
        pytest.param(with_step(RECORD, 0, choices=("switch 2", None)), 0, id="choice before the start"),
        pytest.param(with_step(RECORD, 1, choosers=(None, "agent")), 1, id="no chooser"),
        pytest.param(with_step(RECORD, 1, choosers=("umpire", "agent")), 1, id="unknown chooser"),
        pytest.param(with_step(RECORD, 2, choices=(b"move surf", 7)), 2, id="choices that are not text"),
        pytest.param(replace(RECORD, setup=b"junk"), 0, id="damaged set-up"),
    ],
)
def test_a_changed_list_of_steps_names_the_first_that_differs(record, step):
    verdict = verify(record)
    assert (verdict.outcome, verdict.step) == ("failed", step)


@pytest.mark.parametrize(
    ("record", "detail"),
    [
        (replace(RECORD, winner=LOSER), "recorded result"),
        (replace(RECORD, winner=LOSER, reason="resigned"), "recorded result"),
        (replace(RECORD, winner=None, reason=""), "recorded result"),
        (replace(unfinished(RECORD), winner="p1"), "has not ended"),
        (replace(RECORD, format="johto"), "recorded as 'johto'"),
        (reseeded(), "differ"),
        (replace(unfinished(RECORD), reason="boredom"), "no battle ends for the reason"),
        (replace(unfinished(RECORD), winner="p1", reason="error"), "'error' cannot give"),
        (replace(unfinished(RECORD), winner="draw", reason="timeout"), "'timeout' cannot give"),
    ],
    ids=["winner", "reason", "reopened", "early winner", "format", "seed", "unknown", "error won", "loss drawn"],
)
def test_the_facts_beside_the_steps_are_checked(record, detail):
    verdict = verify(record)
    assert verdict.outcome == "failed"
    assert detail in verdict.detail


def test_another_rules_version_is_neither_verified_nor_failed():
    for record in (RECORD, with_step(RECORD, 2, position=b"older")):
        assert verify(replace(record, rules_version=engine.RULES_VERSION + 1)).outcome == "other rules"
