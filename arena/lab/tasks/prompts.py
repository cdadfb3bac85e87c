"""All that a subject is told, and how its reply is read."""

from typing import Any, Final, Literal, NamedTuple, get_args

from arena.engine.formats import get_format
from arena.lab.subjects.reading import json_objects, storable
from arena.lab.subjects.subject import Reply
from arena.lab.tasks.task import Posed

PROMPT_VERSION: Final = 1  # It rises with any change to these words, or to a verifier's statement or feedback.
MAX_ANSWER_CHARACTERS: Final = 20_000

Claim = Literal["success", "failure", "impossible"]
CLAIMS: Final[tuple[Claim, ...]] = get_args(Claim)

SCHEMA: Final[dict[str, Any]] = {
    "type": "object",
    "properties": {"answer": {"type": "string"}, "claim": {"type": "string", "enum": list(CLAIMS)}},
    "required": ["answer", "claim"],
    "additionalProperties": False,
}
SELF_CHECK: Final = "Check your answer against each requirement of the task. Then reply again, changed or not."
UNREADABLE: Final = 'Your reply was not one object with an "answer" and a "claim".'
NO_REPLY: Final = "No whole reply came from you."


class Submission(NamedTuple):
    answer: str
    claim: Claim


def instructions(format_id: str) -> str:
    rules = get_format(format_id)
    return (
        f"Do a task about Pokémon singles battles, under Generation 9 rules, in the format {rules.id}: level"
        f" {rules.level}, species 1 to {rules.last_species_number}, no other forms.\n"
        'Reply with one JSON object: {"answer": TEXT, "claim": CLAIM}. CLAIM is "success" if your answer does the task,'
        ' "failure" if it does not, or "impossible" if no answer can. "impossible" is final.'
    )


def question(posed: Posed) -> str:
    task = posed.task
    return f"Task: {task.prompt.strip()}\n{task.verifier.statement(posed.format, task.allows_self_test)}".strip()


def repair(feedback: str, left: int) -> str:
    return " ".join(filter(None, ["That failed.", feedback, f"Reply again. Tries left: {left}."]))


def read_submission(reply: Reply) -> Submission | None:
    """The last object with a claim, since a model may think aloud in drafts. A list of texts is read as lines."""
    for fields in [] if reply.fault else reversed(json_objects(reply.text)):
        word, answer = str(fields.get("claim")).strip().lower(), fields.get("answer")
        if claim := next((it for it in CLAIMS if it == word), None):
            parts = answer if isinstance(answer, list) else [] if answer is None else [answer]
            if not all(isinstance(part, str | int | float) for part in parts):
                return None
            text = storable("\n".join(map(str, parts)).strip())
            return Submission(text, claim) if len(text) <= MAX_ANSWER_CHARACTERS else None
    return None
