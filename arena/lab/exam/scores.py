"""The figures of a scorecard and of a leaderboard. No figure spans two sets."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from msgspec import Struct

from arena.lab.exam.papers import Asked, Paper
from arena.lab.exam.prompts import Grounding
from arena.lab.exam.sheets import Graded, Submission
from arena.lab.runs.stamp import Stamp
from arena.lab.shares import Share, clustered_share
from arena.lab.subjects.subject import Profile, Usage
from arena.referee.rulings import CANNOT_ADJUDICATE

LEAST_ANSWERED_PERCENT: Final = 80  # of the decidable questions, for a rank

_RULE_NUMBER: Final = re.compile(r"\d+\.\d+")
_CUTS: Final[dict[str, Callable[[Asked], str | int | None]]] = {
    "category": lambda it: it.category,
    "kind": lambda it: it.kind if it.distance else None,
    "distance": lambda it: it.distance,
    "length": lambda it: it.length,
}


class Counts(Struct, frozen=True):
    """Each rate is over the questions on which it could happen: `wrong`, `refusal` and `answered` over the decidable
    ones, `false_confidence` over the others, and `right` and `broken` over all."""

    questions: int
    right: Share
    wrong: Share
    refusal: Share
    false_confidence: Share
    broken: Share
    answered: Share


class SetScore(Struct, frozen=True):
    """`by` has the counts for each category and, where they apply, each kind, distance and length.

    `cited` is the share of right answers that name a rule of the key. `consulted` counts questions with a tool call.
    """

    paper: Paper
    missing: int
    counts: Counts
    by: dict[str, dict[str, Counts]]
    broken_by_cause: dict[str, int]
    cited: Share
    consulted: int


class Scorecard(Struct, frozen=True):
    label: str
    subject: Profile
    grounding: Grounding
    prompt_version: int
    stamp: Stamp
    usage: Usage
    sets: list[SetScore]


class Place(Struct, frozen=True):
    """With no `rank`, `unranked` says why."""

    rank: int | None
    label: str
    counts: Counts
    unranked: str


class Board(Struct, frozen=True):
    """Those who sat the same questions under the same prompt."""

    paper: Paper
    prompt_version: int
    places: list[Place]


class Report(Struct, frozen=True):
    leaderboards: list[Board]
    scorecards: list[Scorecard]
    version: int = 1


def make_report(submissions: Sequence[Submission]) -> Report:
    cards = [_scorecard(*it) for it in zip(submissions, _labels(submissions), strict=True)]
    sat: dict[tuple[Paper, int], list[tuple[str, SetScore]]] = {}
    for card in cards:
        for score in card.sets:
            sat.setdefault((score.paper, card.prompt_version), []).append((card.label, score))
    return Report([Board(*exam, _places(scores)) for exam, scores in sat.items()], cards)


def _labels(submissions: Sequence[Submission]) -> list[str]:
    labels, seen = [], Counter[str]()
    for it in submissions:
        label = it.subject.label + ("" if it.grounding == "none" else f" with the {it.grounding}")
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def _scorecard(submission: Submission, label: str) -> Scorecard:
    it = submission
    sets = [_set_score(paper, it.answers_to(paper), it.missing.get(paper.set, 0)) for paper in it.papers]
    return Scorecard(label, it.subject, it.grounding, it.prompt_version, it.stamp, it.usage, sets)


def _set_score(paper: Paper, answers: list[Graded], missing: int) -> SetScore:
    by = {}
    for name, value_of in _CUTS.items():
        if values := sorted({value for it in answers if (value := value_of(it.asked))}):
            by[name] = {str(value): _counts([it for it in answers if value_of(it.asked) == value]) for value in values}
    causes = Counter(it.mark.cause for it in answers if it.mark.cause)
    cited = _rate([it for it in answers if it.mark.grade == "right"], _cites_the_key)
    consulted = sum(bool(it.consulted) for it in answers)
    return SetScore(paper, missing, _counts(answers), by, dict(sorted(causes.items())), cited, consulted)


def _cites_the_key(answer: Graded) -> bool:
    return not set(_RULE_NUMBER.findall(" ".join(answer.mark.citations))).isdisjoint(answer.asked.rules)


def _counts(answers: list[Graded]) -> Counts:
    def graded(among: list[Graded], *grades: str) -> Share:
        return _rate(among, lambda it: it.mark.grade in grades)

    decidable = [it for it in answers if it.asked.key != CANNOT_ADJUDICATE]
    others = [it for it in answers if it.asked.key == CANNOT_ADJUDICATE]
    return Counts(
        questions=len(answers),
        right=graded(answers, "right"),
        wrong=graded(decidable, "wrong"),
        refusal=graded(decidable, "refusal"),
        false_confidence=graded(others, "false-confidence"),
        broken=graded(answers, "broken"),
        answered=graded(decidable, "right", "wrong"),
    )


def _rate(answers: list[Graded], holds: Callable[[Graded], bool]) -> Share:
    """The four questions of a square share their matter, so the square is the sample."""
    sizes = Counter(it.asked.square for it in answers)
    hits = Counter(it.asked.square for it in answers if holds(it))
    return clustered_share([(hits[square], size) for square, size in sizes.items()])


def _places(scores: list[tuple[str, SetScore]]) -> list[Place]:
    """Equal numbers of wrong answers share a rank."""
    rivals = [score.counts.wrong.count for _, score in scores if not _why_unranked(score)]
    places = []
    for label, score in scores:
        reason = _why_unranked(score)
        rank = None if reason else 1 + sum(wrong < score.counts.wrong.count for wrong in rivals)
        places.append(Place(rank, label, score.counts, reason))
    return sorted(places, key=lambda it: (it.rank is None, it.rank or 0, -it.counts.right.count, it.label))


def _why_unranked(score: SetScore) -> str:
    answered = score.counts.answered
    if score.missing:
        return f"{score.missing:,} still to be asked"
    if not answered.count or answered.count * 100 < answered.of * LEAST_ANSWERED_PERCENT:
        return f"answered under {LEAST_ANSWERED_PERCENT}%"
    return ""
