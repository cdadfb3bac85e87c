import pytest

from arena_agents.llm.answers import Answer, ToolCall, read_reply
from arena_agents.llm.calling.replies import Reply
from tests.agents.llm.stand_in import answer
from tests.analysis.positions import Position

REQUEST = Position("Snorlax: Body Slam, Rest; Mr. Mime: Psychic; Abra: Splash; Abra: Splash", "Mew: Splash").request


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        (answer("move bodyslam"), "move bodyslam"),
        (answer(" Move Body Slam"), "move bodyslam"),
        (answer("Body Slam"), "move bodyslam"),
        (answer("switch 2 (Mr. Mime)"), "switch 2"),
        (answer("Switch to Mr. Mime"), "switch 2"),
        (f"Let me {{think}}.\n```json\n{answer('move rest')}\n```\nGood luck!", "move rest"),
        ('{"reason": "Two\nlines", "choice": "rest", "multiplier": "a lot", "first": "\\ud800"}', "move rest"),
        (answer("rest") + answer("move rest"), "move rest"),
    ],
)
def test_a_clear_choice_is_read_however_it_is_spelt(text, choice):
    assert read_reply(Reply(text), REQUEST, False) == Answer(choice, {})


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (Reply(""), "unreadable"),
        (Reply("I would never use move bodyslam here."), "unreadable"),
        (Reply('{"choice": 1}'), "unreadable"),
        (Reply('{"rejected": {"choice": "move rest"}}'), "unreadable"),
        (Reply(answer("move rest") + " or " + answer("move bodyslam")), "unreadable"),
        (Reply(answer("move rest") + " No, wait", is_cut_off=True), "unreadable"),
        (Reply('{"a":' * 100_000), "unreadable"),
        (Reply('{"a":' + "[" * 100_000), "unreadable"),
        (Reply(answer("")), "illegal"),
        (Reply(answer("move psychic")), "illegal"),
        (Reply(answer("switch 3 (Mr. Mime)")), "illegal"),
        (Reply(answer("Abra")), "illegal"),
        (Reply(answer("resign")), "illegal"),
        (Reply('{"tool": "dex", "about": "Mew"}'), "illegal"),
    ],
)
def test_nothing_is_guessed(reply, kind):
    assert read_reply(reply, REQUEST, False).kind == kind


def test_an_answer_stands_if_only_white_space_was_cut_off():
    assert read_reply(Reply(answer("rest") + "\t" * 50, is_cut_off=True), REQUEST, False) == Answer("move rest", {})


def test_claims_and_tool_calls_are_read():
    reply = Reply(answer("rest", tool="none", multiplier=2, first="true", knockout=None))
    assert read_reply(reply, REQUEST, True) == Answer("move rest", {"multiplier": 2, "first": True})
    assert read_reply(Reply(answer("rest", tool="dex", about="Mew\ud800")), REQUEST, True) == ToolCall("dex", "Mew")
