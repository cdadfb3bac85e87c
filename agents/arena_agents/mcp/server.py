"""Serves the tools on standard input and output."""

import asyncio
import inspect
import os
import signal
from contextlib import aclosing
from importlib.metadata import version
from typing import Any, Final

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import ValidationError

from arena.engine.formats import added_formats
from arena_agents.mcp.desk import Desk
from arena_agents.mcp.tools import Tools
from arena_agents.mcp.venue import Venue

_INSTRUCTIONS: Final = """\
Play Pokémon singles battles under Generation 9 rules. Knock out all of the opponent's Pokémon to win. The format \
kanto, the default, has teams of six from the first 151 species, at level 50. The formats gen9randombattle (teams are \
dealt), gen9ou and gen9customgame (no bans) have every species and Terastallization, and the last two team preview.
Start with create_battle, or with join_battle if you were given a seat URL. Each reply ends with what to do next: \
answer a decision with choose, or call wait_for_turn. Go on until the battle is over, which takes dozens of choices."""


class _Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], *context: Any, **named: Any) -> Any:
        """The SDK drops an unknown argument, and a misspelt `team` would start a battle with another team."""
        schemas = {tool.name: tool.input_schema for tool in await self.list_tools()}
        if name not in schemas:
            raise ToolError(f"There is no tool {name!r:.60}. Call one of: {', '.join(schemas)}.")
        known, required = schemas[name]["properties"], schemas[name].get("required", ())
        if unknown := [key for key in arguments if key not in known]:
            raise ToolError(f"{name} has no argument {unknown[0]!r:.60}. Call again with: {', '.join(known)}.")
        given = {key: value for key, value in arguments.items() if key in required or not _is_blank(value)}
        try:
            return await super().call_tool(name, given, *context, **named)
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            faults = "; ".join(f"`{fault['loc'][0]}`: {fault['msg']}" for fault in error.__cause__.errors())
            raise ToolError(f"Nothing was done. {faults}. Mend that, and call {name} again.") from None


def _is_blank(value: object) -> bool:
    """Models often send null or "" for an argument that they mean to leave out."""
    return value is None or (isinstance(value, str) and not value.strip())


def build_server(tools: Tools) -> MCPServer:
    own = ", ".join(rules.id for rules in added_formats())
    instructions = _INSTRUCTIONS + (own and f"\nThe user's own formats: {own}.")
    server = _Server("battle-arena", instructions=instructions, version=version("battle-arena"), log_level="WARNING")
    for tool, annotations in tools.catalogue():
        description = " ".join((inspect.getdoc(tool) or "").split())
        server.add_tool(tool, description=description, annotations=annotations, structured_output=False)
    return server


async def serve(venue: Venue, wait_seconds: float) -> None:
    """Until standard input closes or a signal comes. Either way, the battles are left and the private arena closed."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with aclosing(venue), aclosing(Desk()) as desk:
        talking = asyncio.create_task(build_server(Tools(desk, venue, wait_seconds)).run_stdio_async())
        talking.add_done_callback(lambda _: stop.set())
        await stop.wait()
    if not talking.done():
        # The SDK reads standard input in a thread that nothing can interrupt, and Python would wait for it.
        os._exit(0)
    talking.result()
