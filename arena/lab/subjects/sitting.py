"""The exchange with a subject over one item."""

import time
from collections.abc import Callable

from arena.lab.subjects.subject import Ask, Reply, Subject, ToolCall, Usage
from arena.lab.subjects.written_tools import write_call


class Sitting:
    """It holds all that has happened so far, so that an item cut short is accounted for too."""

    def __init__(self, subject: Subject) -> None:
        self.usage = Usage()
        self.replies: list[Reply] = []
        self._subject = subject

    async def ask(self, ask: Ask) -> Reply:
        """One reply. A tool call in it is not run. Raises what `Subject.ask` does, which a lane lets pass."""
        began = time.monotonic()
        try:
            reply = await self._subject.ask(ask, self.usage)
        finally:
            self.usage.seconds += time.monotonic() - began
        self.replies.append(reply)
        return reply

    async def converse(self, ask: Ask, run_tool: Callable[[ToolCall], str], calls: int) -> tuple[Reply, list[str]]:
        """Run up to `calls` tool calls, then withdraw the tools. Gives the last reply, and the turns that led to it."""
        turns = list(ask.turns)
        for left in reversed(range(calls)):
            reply = await self.ask(ask._replace(turns=tuple(turns)))
            if reply.call is None or reply.fault:
                return reply, turns
            turns += [write_call(reply.call), f"Tool result: {run_tool(reply.call)}\nTool calls left: {left}."]
        return await self.ask(ask._replace(turns=tuple(turns), tools=())), turns
