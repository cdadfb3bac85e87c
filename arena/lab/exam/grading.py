"""Reads a verdict from a reply, and never guesses. Four failures are kept apart."""

import re
from typing import Final, Literal

from msgspec import Struct

from arena.lab.subjects.reading import json_objects, storable
from arena.lab.subjects.subject import Reply
from arena.referee.rulings import CANNOT_ADJUDICATE, VERDICTS, Verdict

Grade = Literal["right", "wrong", "refusal", "false-confidence", "broken"]

_BY_NAME: Final[dict[str, Verdict]] = {verdict: verdict for verdict in VERDICTS}


class Mark(Struct, frozen=True, omit_defaults=True):
    """A broken reply has no `verdict`, and a `cause`: its fault, "no-verdict" or "two-verdicts"."""

    grade: Grade
    verdict: Verdict | None = None
    citations: tuple[str, ...] = ()
    cause: str = ""


def mark(reply: Reply, key: Verdict) -> Mark:
    if reply.fault:
        return Mark("broken", cause=reply.fault)
    answers = {verdict: it for it in json_objects(reply.text) if (verdict := _verdict_in(it.get("verdict")))}
    if len(answers) != 1:
        return Mark("broken", cause="two-verdicts" if answers else "no-verdict")
    verdict, answer = answers.popitem()
    cited = answer.get("citations")
    names = [str(it) for it in (cited if isinstance(cited, list) else [cited]) if isinstance(it, str | float)]
    return Mark(_grade(verdict, key), verdict, tuple(storable(names)))


def _verdict_in(value: object) -> Verdict | None:
    return _BY_NAME.get(re.sub(r"[ _]", "-", value.strip().lower())) if isinstance(value, str) else None


def _grade(verdict: Verdict, key: Verdict) -> Grade:
    if verdict == key:
        return "right"
    if key == CANNOT_ADJUDICATE:
        return "false-confidence"
    return "refusal" if verdict == CANNOT_ADJUDICATE else "wrong"
