"""The same operations behind four tools. All that is said of an operation comes from its tool's declaration."""

import json
from collections.abc import Sequence
from typing import Any, Final

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, Tool, ToolAnnotations

from arena_agents.mcp.signatures import describe_operations

CAPABILITIES: Final = "capabilities"

_PURPOSES: Final = {
    "evaluate": "Rule on something, or act in a battle.",
    "enumerate": "List what there is.",
    "explain": "Say what something means.",
}
_HOMES: Final = {  # Any other operation is in `evaluate`.
    "wait_for_turn": ("enumerate",),
    "view_battle": ("enumerate",),
    "check_team": ("evaluate", "enumerate"),  # With no team, it lists the library.
    "look_up": ("explain",),
    "read_rulebook": ("explain",),
}


class CompactServer(MCPServer):
    """It passes each call on to `full`, whose tools are `operations`."""

    def __init__(self, full: MCPServer, operations: Sequence[Tool]) -> None:
        super().__init__(full.name, instructions=full.instructions, version=full.version, log_level="WARNING")
        self._full = full
        self._operations = {operation.name: operation for operation in operations}
        self._offered = {
            name: [it.name for it in operations if name in _HOMES.get(it.name, ("evaluate",))] for name in _PURPOSES
        }

    async def list_tools(self) -> list[Tool]:
        capabilities = Tool(
            name=CAPABILITIES,
            description="List the operations of the other tools, or get one operation's full JSON Schema.",
            input_schema={"type": "object", "properties": {"operation": {"type": "string"}}},
            annotations=ToolAnnotations(read_only_hint=True),
        )
        return [capabilities, *map(self._declare, _PURPOSES)]

    async def call_tool(self, name: str, arguments: dict[str, Any], *context: Any, **named: Any) -> Any:
        if name == CAPABILITIES:
            return CallToolResult(content=[TextContent(text=self._capabilities(arguments.get("operation")))])
        operation, inner = self.operation_of(name, arguments), arguments.get("arguments") or {}
        if isinstance(
            inner, str
        ):  # The SDK reads an object from JSON text for any other tool, as some clients send it.
            inner = _parse(inner)
        if arguments.keys() - {"operation", "arguments"} or not isinstance(inner, dict):
            raise ToolError(f"Nothing was done. Call {name} again, with the operation's own in the object `arguments`.")
        return await self._full.call_tool(operation, inner, *context, **named)

    def operation_of(self, name: str, arguments: dict[str, Any]) -> str:
        """Raises `ToolError` if the tool `name` has no such operation."""
        if name not in self._offered or arguments.get("operation") not in self._offered[name]:
            raise ToolError(
                f"Nothing was done. Call a tool with one of its own as `operation`.\n{self._capabilities()}"
            )
        return str(arguments["operation"])

    def _declare(self, name: str) -> Tool:
        operations = [self._operations[it] for it in self._offered[name]]
        fields = {
            "operation": {"type": "string", "enum": self._offered[name]},
            "arguments": {"type": "object", "additionalProperties": True, "description": "The operation's own."},
        }
        only_reads = all(it.annotations and it.annotations.read_only_hint for it in operations)
        return Tool(
            name=name,
            description=f"{_PURPOSES[name]} Its operations (? marks optional):\n{describe_operations(operations)}",
            input_schema={"type": "object", "properties": fields, "required": ["operation"]},
            annotations=ToolAnnotations(read_only_hint=only_reads),
        )

    def _capabilities(self, operation: object = None) -> str:
        if isinstance(operation, str) and operation in self._operations:
            return json.dumps(self._operations[operation].input_schema, ensure_ascii=False)
        return "\n".join(f"{name}: {', '.join(offered)}" for name, offered in self._offered.items())


async def compact_server(full: MCPServer) -> CompactServer:
    return CompactServer(full, await full.list_tools())


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
