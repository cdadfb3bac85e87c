"""The tools that a subject is offered. They come from `arena_agents`, by an entry point."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import Any, NamedTuple

from msgspec import Struct, json

from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import digest
from arena.lab.subjects.subject import Tool, ToolCall


class Rehearsal(NamedTuple):
    """What the server makes of a call. `operation` is the full catalogue's tool that it reaches, or "" for none."""

    operation: str
    arguments: Mapping[str, Any] = {}
    refusal: str = ""
    is_discovery: bool = False


class Size(Struct, frozen=True):
    tools: int
    bytes: int
    digest: str


class Catalogue(NamedTuple):
    """`instructions` are the server's own. `rehearse` changes nothing."""

    name: str
    instructions: str
    tools: Sequence[Tool]
    rehearse: Callable[[ToolCall], Awaitable[Rehearsal]]

    @property
    def definitions(self) -> list[dict[str, Any]]:
        return [{"name": it.name, "description": it.description, "inputSchema": it.schema} for it in self.tools]

    @property
    def size(self) -> Size:
        return Size(len(self.tools), len(json.encode(self.definitions)), digest([self.instructions, self.definitions]))


async def load_catalogues() -> list[Catalogue]:
    """The full one, then the compact one. Raises `RunError`."""
    if find_spec("mcp") is None:
        raise RunError("Tool selection needs the mcp extra: pip install 'battle-arena[mcp]'")
    catalogues: list[Catalogue] = await entry_points(group="arena.catalogues")["mcp"].load()()
    return catalogues
