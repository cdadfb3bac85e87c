"""Subjects that follow a script, and the calls that meet each need."""

import asyncio
from functools import cache

from arena.lab.subjects.subject import Profile, Reply, Subject, ToolCall
from arena.lab.tool_selection.catalogue import load_catalogues
from arena.lab.tool_selection.needs import load_needs

NEEDS = load_needs().needs
BY_ID = {need.id: need for need in NEEDS}
DECLINE = Reply('{"decline": "No tool does that."}')


@cache
def catalogues():
    return asyncio.run(load_catalogues())


FULL, COMPACT = catalogues()


def example(wanted):
    match wanted:
        case {"any": options}:
            return example(options[0])
        case {"copy": text}:
            return text
        case {"absent": True}:
            return None
        case {"has": names}:
            return ", ".join(names)
        case dict():
            return {key: example(value) for key, value in wanted.items()}
    return wanted


def calling(catalogue, operation, arguments):
    if catalogue == "full":
        return Reply(call=ToolCall(operation, arguments))
    tool = next(it for it in COMPACT.tools if operation in it.schema["properties"]["operation"].get("enum", ()))
    return Reply(call=ToolCall(tool.name, {"operation": operation, "arguments": arguments}))


def right(catalogue, need, **changes):
    if not need.calls:
        return DECLINE
    operation, arguments = next(iter(need.calls.items()))
    return calling(catalogue, operation, example(arguments) | changes)


class Scripted(Subject):
    """`tokens` has the input tokens that it reports with each catalogue."""

    def __init__(self, script, tokens=None):
        self.script, self.tokens, self.asks = script, tokens or {}, []

    def profile(self):
        return Profile("reference", "scripted")

    async def ask(self, ask, usage):
        self.asks.append(ask)
        usage.input_tokens += self.tokens.get(ask.item.catalogue, 0)
        return self.script(*ask.item) if ask.tools else DECLINE
