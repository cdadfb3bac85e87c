from collections import Counter
from pathlib import Path

import pytest

from arena.referee.census import corpus, report, take_census
from arena.referee.rulebook import RULES

ENTRIES = [entry for entries in corpus().values() for entry in entries]
# A ratchet: raise the first, and lower the others, as the referee learns.
LEAST_ANSWERED, MOST_NOT_COVERED, MOST_OUT_OF_SCOPE = 115, 18, 9


@pytest.fixture(scope="module")
def findings():
    return take_census()


def test_the_census_never_gets_worse(findings):
    counts = Counter(finding.outcome for finding in findings)
    assert counts["answered"] >= LEAST_ANSWERED
    assert counts["not covered"] <= MOST_NOT_COVERED
    assert counts["out of scope"] <= MOST_OUT_OF_SCOPE


def test_each_question_gets_the_expected_verdict_and_rule(findings):
    for entry, finding in zip(ENTRIES, findings, strict=True):
        assert [bool(entry.ask), bool(entry.not_covered), bool(entry.out_of_scope)].count(True) == 1, entry.text
        if entry.ask:
            verdict, rule = entry.expect.split()
            assert finding.ruling.verdict == verdict, (entry.text, finding.ruling)
            assert rule in finding.ruling.citations, (entry.text, finding.ruling)


def test_every_rule_is_cited_and_every_citation_is_a_rule(findings):
    assert {number for finding in findings if finding.ruling for number in finding.ruling.citations} == set(RULES)


def test_the_manual_shows_the_present_census(findings):
    table = report(findings).split("\n\n", 1)[1]
    assert table in (Path(__file__).parents[2] / "docs/referee.md").read_text("utf-8")
