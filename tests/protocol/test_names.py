import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena_protocol.names import MAX_NAME_LENGTH, clean_name


@pytest.mark.parametrize(
    "name",
    [
        "Misty",
        "llm:anthropic/claude-sonnet-4-5-20250929",
        "<b>O'Brien & co</b>",
        "サトシ",
        "Ёжик",
        "Nguyễn Văn",
        "प्रिया",
        "น้ำผึ้ง",
        "علی\u200cرضا",  # noqa: RUF001
        "ශ්\u200dරී",
        "\U0001f469\U0001f3fd\u200d\U0001f680",
        "\u2764\ufe0f\u200d\U0001f525",
    ],
)
def test_any_script_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("  Red \t\r\n Blue\u00a0", "Red Blue"),
        ("Re\x00d\x1b[31m\x9b", "Red[31m"),
        ("\u202eRed\u2066\ufeff", "Red"),
        ("R\u200be\u200dd\u200c\u00ad\ufe0f", "Red"),
        ("Ё\u200dж", "Ёж"),
        ("Red\U000e0041\ud800\ue000", "Red"),
        ("Rene\u200b\u0301", "René"),
        ("x" + "\u0353" * 5000, "x" + "\u0353" * 4),
        ("\u200b" * 5000 + "Red", "Red"),
        ("x" * 5000, "x" * MAX_NAME_LENGTH),
        ("\u3164\u2800 \u200d\u0301", ""),
    ],
    ids=range(11),
)
def test_what_cannot_be_seen_is_dropped(typed, cleaned):
    assert clean_name(typed) == cleaned


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters() | st.sampled_from(" e\u0301\u200c\u200d\ufe0f\u2764ع\u094d"), max_size=90))
def test_a_clean_name_is_short_trimmed_and_stays_as_it_is(text):
    name = clean_name(text)
    assert len(name) <= MAX_NAME_LENGTH
    assert name == name.strip() == clean_name(name)
    assert not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name)
