"""Reads a model's reply as a legal choice or a tool call, and never guesses."""

from contextlib import suppress
from typing import Any, Final, NamedTuple

import msgspec

from arena.lab.subjects.reading import is_bare_object, json_objects
from arena.replay.choices import find_choice
from arena_agents.llm.calling.replies import Reply
from arena_protocol import Request
from arena_protocol.accounts import Rejection

TOOLS: Final = ("dex", "damage")
_CLAIMS: Final = {"multiplier": float, "first": bool, "knockout": bool}
_LONGEST_NAME: Final = 60


class Answer(NamedTuple):
    choice: str
    claims: dict[str, float | bool]


class ToolCall(NamedTuple):
    tool: str
    about: str


class Objection(NamedTuple):
    kind: Rejection
    reason: str


def read_reply(reply: Reply, request: Request, may_call_tool: bool) -> Answer | ToolCall | Objection:
    text = reply.text.strip()
    if reply.is_cut_off and not is_bare_object(text):
        return Objection("unreadable", "Your reply was cut off at the length limit. Be brief.")
    objects = json_objects(text)
    if calls := [fields for fields in objects if fields.get("tool") in TOOLS]:
        if not may_call_tool:
            return Objection("illegal", "You have no tool calls left.")
        return ToolCall(calls[0]["tool"], _short(str(calls[0].get("about", ""))))
    answers = [fields for fields in objects if isinstance(fields.get("choice"), str)]
    if not answers:
        return Objection("unreadable", 'Your reply had no JSON object with a "choice".')
    choices = {find_choice(fields["choice"], request) for fields in answers}
    if len(choices) > 1:
        return Objection("unreadable", "Your reply had more than one choice.")
    if (choice := choices.pop()) is None:
        return Objection("illegal", f"{_short(answers[-1]['choice'])!r} is not a legal choice.")
    return Answer(choice, _claims(answers[-1]))


def _claims(fields: dict[str, Any]) -> dict[str, float | bool]:
    """A claim that is absent or cannot be read is no claim."""
    claims: dict[str, float | bool] = {}
    for name, kind in _CLAIMS.items():
        with suppress(msgspec.ValidationError, UnicodeError):
            claims[name] = msgspec.convert(fields.get(name), kind, strict=False)
    return claims


def _short(text: str) -> str:
    return "".join(filter(str.isprintable, text[:_LONGEST_NAME]))


def answer_schema(request: Request, may_call_tool: bool) -> dict[str, Any]:
    """For a server that enforces it. Strict modes want one flat object, with every field required."""
    fields: dict[str, Any] = {"reason": {"type": "string"}}
    if may_call_tool:
        fields |= {"tool": {"type": "string", "enum": ["none", *TOOLS]}, "about": {"type": "string"}}
    fields["choice"] = {"type": "string", "enum": list(request.legal)}
    for name, kind in _CLAIMS.items():
        fields[name] = {"anyOf": [{"type": "boolean" if kind is bool else "number"}, {"type": "null"}]}
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
