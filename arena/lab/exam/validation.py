"""Holds a submission to the questions that its seeds give, and grades its replies again."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from arena.engine import RULES_VERSION
from arena.lab.exam.grading import mark
from arena.lab.exam.papers import Asked, Paper, asked_of, items_of
from arena.lab.exam.prompts import PROMPT_VERSION
from arena.lab.exam.sheets import Graded, Submission
from arena.lab.runs.folder import RunError
from arena.referee import rulebook


def problems_in(submission: Submission) -> Iterator[str]:
    """One line for each. It cannot tell who wrote the replies."""
    for what, theirs, ours in (
        ("prompt", submission.prompt_version, PROMPT_VERSION),
        ("rulebook", submission.rulebook_version, rulebook.VERSION),
        ("rules", submission.stamp.rules_version, RULES_VERSION),
    ):
        if theirs != ours:
            yield f"Other version: it has {what} version {theirs}, and this battle-arena has {ours}."
    if submission.missing:
        yield "Unfinished: some questions are still to be asked."
    names = Counter(paper.set for paper in submission.papers)
    if repeated := [name for name, count in names.items() if count > 1]:
        yield f"Duplicated set: {repeated[0]!r:.80} is listed more than once."
        return
    for answer in submission.answers:
        if answer.asked.set not in names:
            yield f"Foreign question: {answer.asked.id!r:.80} is in none of its sets."
    for paper in submission.papers:
        yield from _problems_in_paper(paper, submission.answers_to(paper))


def _problems_in_paper(paper: Paper, answers: list[Graded]) -> Iterator[str]:
    try:
        true = {item.id: asked_of(item) for item in items_of(paper)}
    except RunError as error:
        yield f"Other set: {error}"
        return
    seen = Counter(answer.asked.id for answer in answers)
    yield from (
        f"Duplicated question: {id!r:.80} is answered {count} times." for id, count in seen.items() if count > 1
    )
    if dropped := [id for id in true if id not in seen]:
        yield f"Dropped questions: {len(dropped):,} of {paper.label}, such as {dropped[0]!r}."
    for answer in answers:
        if answer.asked.id not in true:
            yield f"Foreign question: {answer.asked.id!r:.80} is not in {paper.label}."
        else:
            yield from _problems_in_answer(answer, true[answer.asked.id])


def _problems_in_answer(answer: Graded, true: Asked) -> Iterator[str]:
    given = answer.asked
    changed = {field for field, value in asdict(given).items() if value != getattr(true, field)}
    if changed & {"question", "digest"}:
        yield f"Foreign question: {true.id!r} is not the question that has this id."
    elif "key" in changed:
        yield f"Doctored key: {true.id!r} has the key {given.key}, and the true one is {true.key}."
    elif changed:
        yield f"Doctored key: {true.id!r} differs from the true one in its {' and '.join(sorted(changed))}."
    elif answer.mark != (earned := mark(answer.reply, true.key)):
        yield f"Doctored grade: {true.id!r} has a mark that its reply, which grades as {earned.grade}, did not earn."
