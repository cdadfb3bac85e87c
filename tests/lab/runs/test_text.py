import csv

import pytest
from markdown_it import MarkdownIt

from arena.lab.runs.document import Document, Figure, Section, Table
from arena.lab.runs.text import as_csv, as_markdown, as_text


def document_with(text):
    return Document(
        text, [text], [Section(text, [text, Table("t", [text, "Rate"], [[text, Figure(0.5, (0.25, None))]])])]
    )


@pytest.mark.parametrize("text", ["a|b", "<b>x</b>", "[x](y)", "*a* _b_ `c` a_b", "- x", "1. x", "# x", "&amp; \\"])
def test_text_stays_text_in_markdown(text):
    tokens = MarkdownIt("commonmark").enable("table").parse(as_markdown(document_with(text)))
    shown = [[(it.type, it.content) for it in token.children] for token in tokens if token.type == "inline"]
    assert shown.count([("text", text)]) == 5


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n=1"])
def test_no_cell_is_a_formula_and_numbers_stay_numbers(text):
    table = Table("t", [text, "Gain"], [[text, Figure(-0.5, (-0.75, None))]])
    heading, row = csv.reader(as_csv(table, [text]).splitlines())
    safe = "'" + text.strip()
    assert (heading, row) == ([safe, "Gain", "Gain low", "Gain high", "Warnings"], [safe, "-0.5", "-0.75", "", safe])


def test_columns_line_up_with_wide_letters():
    table = Table("t", ["Name", "N"], [["ピカ", 10], ["a\nb", None]])
    assert as_text(Document("T", [], [Section("S", [table])])).endswith("Name   N\nピカ  10\na b    -\n")
