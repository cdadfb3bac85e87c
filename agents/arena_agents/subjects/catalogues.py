"""The catalogues of the tool selection lane: the real servers, over tools that leave every battle alone."""

import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn, cast

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from arena.lab.subjects.subject import Tool, ToolCall
from arena.lab.tool_selection.catalogue import Catalogue, Rehearsal
from arena_agents.mcp.compact import CAPABILITIES, compact_server
from arena_agents.mcp.desk import Desk
from arena_agents.mcp.server import build_server
from arena_agents.mcp.tools import Tools
from arena_agents.mcp.venue import Venue


async def catalogues() -> list[Catalogue]:
    full = build_server(_EchoingTools(cast(Desk, _Absent()), cast(Venue, _Absent()), 0))
    compact, names = await compact_server(full), [tool.name for tool in await full.list_tools()]

    async def rehearse_full(call: ToolCall) -> Rehearsal:
        return await _rehearse(full, call, call.name) if call.name in names else Rehearsal("")

    async def rehearse_compact(call: ToolCall) -> Rehearsal:
        if call.name == CAPABILITIES:
            return Rehearsal(CAPABILITIES, is_discovery=True)
        operation = ""
        with suppress(ToolError):
            operation = compact.operation_of(call.name, call.arguments or {})
        return await _rehearse(compact, call, operation) if operation else Rehearsal("")

    return [
        Catalogue("full", full.instructions or "", await _tools_of(full), rehearse_full),
        Catalogue("compact", compact.instructions or "", await _tools_of(compact), rehearse_compact),
    ]


class _AbsentError(Exception):
    pass


class _Absent:
    """In place of the desk and the venue. A tool stops where it reaches for either, having made its own checks."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _AbsentError


class _EchoingTools(Tools):
    def catalogue(self) -> list[tuple[Callable[..., object], ToolAnnotations]]:
        return [(_echoing(tool), annotations) for tool, annotations in super().catalogue()]


def _echoing(tool: Callable[..., object]) -> Callable[..., object]:
    """Declared as `tool` is, it gives back its arguments, with the defaults filled in."""

    @wraps(tool)
    async def echo(**arguments: Any) -> str:
        with suppress(_AbsentError):
            if inspect.isawaitable(running := tool(**arguments)):
                await running
        return json.dumps(arguments)

    return echo


async def _rehearse(server: MCPServer, call: ToolCall, operation: str) -> Rehearsal:
    if call.arguments is None:
        return Rehearsal(operation, refusal="The arguments are not a JSON object.")
    try:
        result = await server.call_tool(call.name, call.arguments)
    except UnexpectedToolError:  # A fault of ours, which is not to be the subject's.
        raise
    except ToolError as error:
        return Rehearsal(operation, refusal=str(error))
    assert isinstance(result, CallToolResult) and isinstance(result.content[0], TextContent)
    return Rehearsal(operation, json.loads(result.content[0].text))


async def _tools_of(server: MCPServer) -> list[Tool]:
    return [Tool(tool.name, tool.description or "", tool.input_schema) for tool in await server.list_tools()]
