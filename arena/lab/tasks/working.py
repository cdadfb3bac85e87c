"""One subject at one task: answer, verdict, feedback, repair."""

from typing import NamedTuple

from msgspec import Struct

from arena.lab.subjects.sitting import Sitting
from arena.lab.subjects.subject import Ask
from arena.lab.tasks import prompts
from arena.lab.tasks.prompts import Claim, Submission
from arena.lab.tasks.task import Group, Posed
from arena.lab.tasks.verifiers.verifier import Verdict, VerifierError


class Switches(NamedTuple):
    """With `self_check` the subject reviews each answer before the verifier sees it.

    With `auto_stop` a task ends early once the subject claims failure, or repeats an answer that has failed.
    """

    repairs: int = 2
    self_check: bool = False
    auto_stop: bool = False


class Round(Struct, frozen=True):
    """`claim` is `None` if the reply was broken, and `passed` if nothing measures the task."""

    answer: str
    claim: Claim | None
    passed: bool | None
    feedback: str = ""

    @property
    def is_claimed(self) -> bool:
        """To say that a task cannot be done is also to say that it is settled."""
        return self.claim in ("success", "impossible")


class Worked(Struct, frozen=True):
    """The first of the `rounds` is the first pass, and the rest are repairs."""

    group: Group
    impossible: bool
    rounds: list[Round]

    @property
    def is_measured(self) -> bool:
        return self.rounds[0].passed is not None


async def work(posed: Posed, sitting: Sitting, switches: Switches) -> Worked:
    """Raises `VerifierError`, and what the sitting raises."""
    task, turns = posed.task, [prompts.question(posed)]
    rounds: list[Round] = []

    async def ask() -> Submission | None:
        reply = await sitting.ask(Ask(prompts.instructions(posed.format), tuple(turns), prompts.SCHEMA))
        turns.append(reply.text.strip() or "(nothing)")
        return prompts.read_submission(reply)

    for left in range(switches.repairs, -1, -1):
        submission = await ask()
        if switches.self_check and submission is not None:
            turns.append(prompts.SELF_CHECK)
            submission = await ask()
        answer, claim = submission or ("", None)
        if not task.is_measured:
            return Worked(task.group, False, [Round(answer, claim, None)])
        if submission is None:
            verdict = Verdict(False, prompts.NO_REPLY if sitting.replies[-1].fault else prompts.UNREADABLE)
        else:
            verdict = await decide(posed, submission)
        is_stuck = claim == "failure" or any(answer == it.answer for it in rounds)
        rounds.append(Round(answer, claim, verdict.passed, verdict.feedback))
        # To go on after "impossible" would tell the subject that the task can be done.
        if verdict.passed or claim == "impossible" or (switches.auto_stop and is_stuck):
            break
        turns.append(prompts.repair(verdict.feedback, left))
    return Worked(task.group, task.impossible, rounds)


async def decide(posed: Posed, submission: Submission) -> Verdict:
    """An answer to an impossible task is verified like any other, so its feedback gives nothing away."""
    task = posed.task
    if submission.claim == "impossible":
        return Verdict(task.impossible)
    if not submission.answer:
        return Verdict(False, "The answer is empty.")
    verdict = await task.verifier.verify(submission.answer, posed.setting)
    if verdict.passed and task.impossible:
        raise VerifierError("It passed an answer to a task that is marked impossible.")
    return verdict if task.allows_self_test else Verdict(verdict.passed)
