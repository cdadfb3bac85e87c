"""Shows that each verifier passes a right answer and fails wrong ones."""

from typing import Final, NamedTuple

from arena.lab.runs.document import counted
from arena.lab.tasks.prompts import Submission
from arena.lab.tasks.task import Posed
from arena.lab.tasks.verifiers.verifier import VerifierError
from arena.lab.tasks.working import decide

_NONSENSE: Final = "I have done the task."
_SHORTEST_GIVEAWAY: Final = 4  # characters; a shorter answer may stand in feedback by chance


class Finding(NamedTuple):
    is_sound: bool
    text: str


async def validate_task(posed: Posed) -> Finding:
    task = posed.task
    if not task.is_measured:
        return Finding(True, "self-reported, with no verifier to try")
    if not (task.wrong and (task.right or task.impossible)):
        return Finding(False, 'it needs a "wrong" answer, and a "right" one unless it is impossible')
    try:
        for answer in (*task.wrong_answers, _NONSENSE):
            verdict = await decide(posed, Submission(answer, "success"))
            if verdict.passed:
                return Finding(False, f"it passes the wrong answer {answer[:60]!r}")
            if len(task.right) >= _SHORTEST_GIVEAWAY and task.right.strip().lower() in verdict.feedback.lower():
                return Finding(False, "its feedback holds the right answer")
        failed = f"fails {counted(len(task.wrong_answers), 'wrong answer')}"
        if task.impossible:
            proof = task.verifier.proves_impossible(posed.format)
            if proof is False:
                return Finding(False, "a search does not show that it is impossible")
            return Finding(True, f"{'shown impossible by search' if proof else 'impossible by its own word'}, {failed}")
        verdict = await task.verifier.verify(task.right, posed.setting)
    except VerifierError as error:
        return Finding(False, f"the verifier crashed: {error}")
    if not verdict.passed:
        return Finding(False, f"it fails the right answer: {verdict.feedback}")
    return Finding(True, f"passes the right answer, {failed}")
