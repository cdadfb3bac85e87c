"""A paste reads the same after any program has handled it."""

import re

import pytest

from arena.engine.teams import MAX_PASTE_CHARACTERS, parse_team
from tests.teams.pastes import PASTE, edited, problems_of

EN_DASH, APOSTROPHE = "\u2013", "\u2019"


def each_line(template):
    return "\n".join(template.format(line) if line else "" for line in PASTE.splitlines())


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c.replace(" ", "\u3000") for c in text)


SAME = {
    **{f"line end {end!a}": PASTE.replace("\n", end) for end in ["\r", "\r\n", "\r\r\n", "\u2028", "\u2029", "\v"]},
    **{f"space {space!a}": PASTE.replace(" ", space) for space in ["\xa0", "\u202f", "\t", "   ", " \u200b"]},
    **{
        f"bullet {bullet!a}": PASTE.replace("\n- ", f"\n{bullet}")
        for bullet in [f"{EN_DASH} ", "\u2014", "•\t", "\uf0b7\t", "* ", "~ ", "-", "\\- ", "1. ", "2)", "• - ", ""]
    },
    **{f"apostrophe {mark!a}": edited("'", mark) for mark in [APOSTROPHE, "\u2018", "\u02bc", "\xb4", "`", ""]},
    **{f"lines as {form!a}": each_line(form) for form in ["{}  ", "    {}", "> {}", ">> {}", "{}\\", "`{}`", "_{}_"]},
    "byte order mark": "\ufeff" + PASTE,
    "no blank lines": PASTE.replace("\n\n", "\n"),
    "doubled blank lines": PASTE.replace("\n", "\n\n"),
    "blank letters": PASTE.replace("\n\n", "\n\u2800\n\u3164\n"),
    "rules between": PASTE.replace("\n\n", "\n---\n"),
    "padding": each_line("{}" + " " * 400),
    "direction marks": each_line("\u200e{}\u202c"),
    "soft hyphen": edited("Ability", "Abil\xadity"),
    "dashes in names": PASTE.replace("-", EN_DASH),
    "full width": full_width(PASTE),
    "ligature": edited("Reflect", "Re\ufb02ect"),
    "bold lines": each_line("**{}**"),
    "bold labels": re.sub(r"(?m)^([\w ]+:)", r"**\1**", PASTE),
    "underlined labels": re.sub(r"(?m)^([\w ]+):", r"__\1__:", PASTE),
    "every line a bullet": each_line("- {}"),
    "numbered Pokémon": "1. " + PASTE.replace("\n\n", "\n\n2. "),
    "fence": f"```\n{PASTE}```",
    "tilde fence": f"~~~\n{PASTE}~~~",
    "fence with a language": f"```text\n{PASTE}```",
    "fence on the same line": f"```{PASTE.strip()}```",
    "a fence each": "```\n" + PASTE.replace("\n\n", "\n```\nand\n```yaml\n") + "```",
    "last Pokémon outside the fence": "```\n" + edited("Starmie", "```\nStarmie"),
    "chat around a fence": f"@ann try this:\n```\n{PASTE}```\nNotes:\n- Snorlax walls things\nGood luck!",
    "heading": f"Rain Dance\nMy best team (so far)\nFormat: kanto\n\n{PASTE}",
    "comments": edited("Gengar", "# Mew\n// Mew @ Leftovers\nGengar"),
}


@pytest.mark.parametrize("name", SAME)
def test_reads_the_same(name):
    assert parse_team(SAME[name]) == parse_team(PASTE)


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title, str.swapcase])
def test_letter_case_does_not_count(recase):
    plain = edited("Big Bob (Snorlax)", "Snorlax")
    assert parse_team(recase(plain)) == parse_team(plain)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_line_numbers_are_those_of_the_file(end):
    assert [line for line, _ in problems_of(edited("Reflect", "Reflekt").replace("\n", end))] == [19]


def test_the_size_limit_is_exact():
    assert parse_team(PASTE.ljust(MAX_PASTE_CHARACTERS)) == parse_team(PASTE)
    assert problems_of(PASTE.ljust(MAX_PASTE_CHARACTERS + 1)) == [
        (None, "The text is over 20,000 characters. Give one team only.")
    ]


@pytest.mark.parametrize("filler", ["x", "*", "\u200b", "_"])
def test_the_end_of_a_long_line_is_never_dropped(filler):
    [(line, _)] = problems_of(edited("IVs: 0 Spe", "IVs: 0 Spe " + filler * 500 + "/ 0 Atk"))
    assert line == 8


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Bob\x1b[31m\u202e\x00\ud800", "Bob[31m"),
        ("a|b", "ab"),
        ("カビゴン 🍔", "カビゴン 🍔"),
        ("xX_Bob_Xx", "xX_Bob_Xx"),
        ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqr"),
        ("\u200b", ""),
    ],
)
def test_nicknames_are_cleaned(written, kept):
    assert parse_team(edited("Big Bob", written)).sets[0].nickname == kept
