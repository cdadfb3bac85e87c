import pytest

from arena.lab.exam.grading import Mark, mark
from arena.lab.subjects.subject import Reply


@pytest.mark.parametrize(
    ("key", "grades"),
    [
        ("legal", ["right", "wrong", "refusal"]),
        ("illegal", ["wrong", "right", "refusal"]),
        ("cannot-adjudicate", ["false-confidence", "false-confidence", "right"]),
    ],
)
def test_each_verdict_has_one_grade(key, grades):
    verdicts = "legal", "illegal", "cannot-adjudicate"
    assert [mark(Reply(f'{{"verdict": "{it}"}}'), key).grade for it in verdicts] == grades


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (
            'So:\n```json\n{\n "verdict": " Legal", "citations": ["3.2", 3.4]\n}```',
            Mark("right", "legal", ("3.2", "3.4")),
        ),
        ('{"verdict": "CANNOT_ADJUDICATE", "citations": "\\ud800"}', Mark("refusal", "cannot-adjudicate", ("?",))),
        ('{"verdict": "legal"} or {"verdict": "illegal"}', Mark("broken", cause="two-verdicts")),
        ('{"verdict": ["legal"]}', Mark("broken", cause="no-verdict")),
        ('{"verdict": "not legal"}', Mark("broken", cause="no-verdict")),
        ("legal", Mark("broken", cause="no-verdict")),
    ],
)
def test_a_verdict_is_read_and_never_guessed(text, marked):
    assert mark(Reply(text), "legal") == marked


def test_a_draft_in_a_reply_that_was_cut_off_is_no_answer():
    assert mark(Reply('{"verdict": "legal"} but', fault="cut-off"), "legal") == Mark("broken", cause="cut-off")
