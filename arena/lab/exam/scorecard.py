"""The leaderboards and scorecards as a document."""

from collections.abc import Iterator
from typing import Final

from arena.lab.exam.scores import LEAST_ANSWERED_PERCENT, Board, Counts, Report, Scorecard, SetScore
from arena.lab.runs.document import Cell, Document, Figure, Plot, Section, Table, counted
from arena.lab.runs.progress import describe_spend
from arena.lab.shares import Share

_FAILURES: Final = ("Wrong", "Refusal", "False confidence", "Broken")
_HEADINGS: Final = {"category": "Category", "kind": "Kind of change", "distance": "Turns back", "length": "Words"}
_KEY: Final = (
    "Wrong is the opposite verdict, and a refusal is cannot-adjudicate; both are over the decidable questions. False "
    "confidence is a verdict where none can be given, over those questions. Broken is no readable verdict, over all. "
    "Intervals are 95%, and count four questions on one matter as one sample."
)
_RANKING: Final = (
    f"Fewest wrong answers first. A subject is ranked if it gave a verdict on {LEAST_ANSWERED_PERCENT}% of the "
    "decidable questions. Where intervals overlap, the order may be chance."
)


def exam_document(report: Report) -> Document:
    cards, sections = report.scorecards, []
    if len(cards) > 1:
        boards = (part for it in enumerate(report.leaderboards, 1) for part in _board(*it))
        sections.append(Section("Leaderboard", [_RANKING, *boards]))
    for number, card in enumerate(cards, 1):
        prefix = f"{number}." if len(cards) > 1 else ""
        sections.append(Section(card.label, list(_overview(card, prefix))))
        sections += [Section(f"{card.label} on {it.paper.label}", list(_details(card, it, prefix))) for it in card.sets]
    warnings = [
        f"{card.label} has {counted(it.missing, 'question')} of {it.paper.set} still to be asked."
        for card in cards
        for it in card.sets
        if it.missing
    ]
    return Document("Rules exam", warnings, [*sections, Section("Reading the figures", [_KEY])])


def _board(number: int, board: Board) -> Iterator[str | Table | Plot]:
    yield f"{board.paper.label}, prompt version {board.prompt_version}:"
    rows: list[list[Cell]] = [
        [it.rank, it.label, _figure(it.counts.wrong), *_failures(it.counts), it.counts.answered.in_words(), it.unranked]
        for it in board.places
    ]
    yield Table(f"leaderboard{number}", ["Rank", "Subject", "Wrong rate", *_FAILURES, "Answered", "Not ranked"], rows)
    points = [(it.label, figure) for it in board.places if it.rank and (figure := _figure(it.counts.wrong))]
    yield Plot(f"Wrong answers on {board.paper.set}. A coin gets half.", points, 0.5, (0.0, 1.0))


def _overview(card: Scorecard, prefix: str) -> Iterator[str | Table]:
    rows: list[list[Cell]] = [[it.paper.set, it.counts.questions, *map(_figure, _four(it.counts))] for it in card.sets]
    yield Table(f"{prefix}sets", ["Set", "Questions", *_FAILURES], rows)
    settings = "".join(f", {key} {value:.60}" for key, value in card.subject.settings.items() if key != "source")
    yield f"{card.stamp.label}, prompt version {card.prompt_version}, grounding {card.grounding}{settings}."
    spent = describe_spend(card.usage.spend)
    yield f"{card.usage.seconds:,.1f} s of waiting for replies{f', {spent}' if spent else ''}."


def _details(card: Scorecard, score: SetScore, prefix: str) -> Iterator[str | Table | Plot]:
    for cut, groups in score.by.items():
        rows: list[list[Cell]] = [
            [name, it.right.in_words(), *_failures(it), _figure(it.wrong)] for name, it in groups.items()
        ]
        yield Table(f"{prefix}{score.paper.set}.{cut}", [_HEADINGS[cut], "Right", *_FAILURES, "Wrong rate"], rows)
        if cut in ("distance", "length"):
            points = [(name, figure) for name, it in groups.items() if (figure := _figure(it.wrong))]
            yield Plot(f"Wrong answers by {_HEADINGS[cut].lower()}. A coin gets half.", points, 0.5, (0.0, 1.0))
    if score.broken_by_cause:
        yield f"Broken, by cause: {', '.join(f'{cause} {count:,}' for cause, count in score.broken_by_cause.items())}."
    if card.grounding != "none" and score.cited.of:
        yield f"Right answers that cite a rule of the key: {score.cited.in_words()}."
    if card.grounding == "referee":
        yield f"Questions on which it called a tool: {score.consulted:,} of {score.counts.questions:,}."


def _four(counts: Counts) -> tuple[Share, ...]:
    return counts.wrong, counts.refusal, counts.false_confidence, counts.broken


def _failures(counts: Counts) -> list[Cell]:
    return [rate.in_words() for rate in _four(counts)]


def _figure(rate: Share) -> Figure | None:
    return rate.figure("{:.0%}")
