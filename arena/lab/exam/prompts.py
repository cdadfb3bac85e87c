"""What a subject is told. `PROMPT_VERSION` rises with any change to it."""

import zlib
from functools import cache
from typing import Any, Final, Literal

from msgspec import json

from arena.lab.exam.sets import Item
from arena.lab.subjects.subject import Ask, Tool, ToolCall
from arena.referee import Question, QuestionError, parse_question, rule_on, rulebook
from arena.referee.rulings import VERDICTS

PROMPT_VERSION: Final = 1
REFEREE_CALLS: Final = 3  # for one question

Grounding = Literal["none", "rulebook", "referee"]

_INSTRUCTIONS: Final = """\
You rule on questions about Pokémon singles battles, played by the rules of Generation 9. Give one of three verdicts:
- legal: it is allowed, or the claim holds. The answer to the question is yes.
- illegal: it is not allowed, or the claim does not hold. The answer to the question is no.
- cannot-adjudicate: the answer turns on hidden information, on dice still to be rolled, on a house rule, or on \
something that does not exist in the game.
Reply with one JSON object and nothing else: {"verdict": VERDICT, "citations": [RULE, ...], "rationale": SENTENCE}."""
_CITING: Final[dict[Grounding, str]] = {
    "none": "Cite each rule by a short name of your own.",
    "rulebook": "Cite rules by their numbers in this rulebook.",
    "referee": f"You may first ask the referee, up to {REFEREE_CALLS} times. Cite rules by the numbers that it gives.",
}
# The rationale is first, so that a model held to the schema can reason before it rules. A small one would never stop.
_FIELDS: Final = {
    "rationale": {"type": "string", "maxLength": 300},
    "citations": {"type": "array", "items": {"type": "string", "maxLength": 40}, "maxItems": 3},
    "verdict": {"type": "string", "enum": list(VERDICTS)},
}
_SCHEMA: Final = {"type": "object", "properties": _FIELDS, "required": list(_FIELDS), "additionalProperties": False}
_REFEREE: Final = "ask_referee"


def ask_of(item: Item, grounding: Grounding) -> Ask:
    text = "\n\n".join(filter(None, [item.context.strip(), f"Question: {item.question}"]))
    tools = [_referee_tool()] if grounding == "referee" else []
    return Ask(_instructions(grounding), [text], _SCHEMA, tools, zlib.crc32(text.encode()) >> 1, item)


def consult_referee(call: ToolCall) -> str:
    """The referee hears only what the subject tells it, so the subject must still keep track of the battle."""
    if call.name != _REFEREE:
        return f"The only tool is {_REFEREE}."
    if "question" not in (call.arguments or {}):
        return 'The arguments must be an object with a "question".'
    try:
        return json.encode(rule_on(parse_question(json.encode((call.arguments or {})["question"])))).decode()
    except QuestionError as error:
        return str(error)


@cache
def _instructions(grounding: Grounding) -> str:
    book = f"\n\n{rulebook.text().strip()}" if grounding == "rulebook" else ""
    return f"{_INSTRUCTIONS} {_CITING[grounding]}{book}"


@cache
def _referee_tool() -> Tool:
    """Only a described position is offered: a subject has no view or script to give, and their schemas are long."""
    whole = json.schema(Question)
    known: dict[str, Any] = whole["$defs"]
    kinds = [it["$ref"].rpartition("/")[2] for it in whole["anyOf"]]
    for kind in kinds:
        if "position" in known[kind]["properties"]:
            known[kind]["properties"]["position"] = {"$ref": "#/$defs/Described"}
    schema = {
        "type": "object",
        "properties": {"question": {"anyOf": whole["anyOf"]}},
        "required": ["question"],
        "$defs": {name: known[name] for name in (*kinds, "Described", "Fighter")},
    }
    return Tool(_REFEREE, "Has the game's engine rule on a team, or on a position as you describe it.", schema)
