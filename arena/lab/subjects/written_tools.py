"""Tools in plain text, for a subject with no tool calling of its own: a call is `{"tool": …, "arguments": {…}}`."""

import json
from typing import Any, Final

from arena.lab.subjects.reading import json_objects, storable
from arena.lab.subjects.subject import Ask, ToolCall

_HOW: Final = 'To call a tool, reply with only {"tool": NAME, "arguments": {...}}. The tools, one on each line:'
_DEEPEST: Final = 200  # brackets in a call; a stored file has a limit of nesting


def instructions_with_tools(ask: Ask) -> str:
    if not ask.tools:
        return ask.instructions
    tools = ({"name": it.name, "description": it.description, "arguments": it.schema} for it in ask.tools)
    return "\n".join([ask.instructions, _HOW, *(json.dumps(it, ensure_ascii=False) for it in tools)])


def schema_with_tools(ask: Ask) -> dict[str, Any] | None:
    """A call or the answer, for a server that enforces it. Arguments stay free, as they are in a native call."""
    if not ask.tools:
        return ask.schema
    fields = {
        "tool": {"type": "string", "enum": [tool.name for tool in ask.tools]},
        "arguments": {"type": "object", "additionalProperties": True},
    }
    call = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return call if ask.schema is None else {"type": "object", "anyOf": [call, ask.schema]}


def read_call(text: str) -> ToolCall | None:
    for fields in json_objects(text):
        if isinstance(fields.get("tool"), str):
            return checked_call(fields["tool"], fields.get("arguments", {}))
    return None


def checked_call(name: str, arguments: object) -> ToolCall:
    """`arguments` may be JSON text, as OpenAI's format has them."""
    try:
        value = storable(json.loads(arguments or "{}") if isinstance(arguments, str) else arguments)
    except (ValueError, RecursionError):
        value = None
    return ToolCall(storable(name), value if isinstance(value, dict) and _fits(value, _DEEPEST) else None)


def write_call(call: ToolCall) -> str:
    return json.dumps({"tool": call.name, "arguments": call.arguments}, ensure_ascii=False)


def _fits(value: object, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > 0 and all(_fits(it, depth - 1) for it in inner)
