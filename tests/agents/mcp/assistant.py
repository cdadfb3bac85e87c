"""The official MCP client, used as a model would use it: by reading the text of the replies."""

import re
from contextlib import aclosing, asynccontextmanager

from mcp import Client

from arena_agents.mcp.desk import Desk
from arena_agents.mcp.server import build_server
from arena_agents.mcp.tools import Tools
from arena_agents.mcp.venue import Venue


class Assistant:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, *, refused=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error == refused, result.content[0].text
        return result.content[0].text

    async def refusal(self, tool, **arguments):
        return await self.call(tool, refused=True, **arguments)

    async def until(self, words, **arguments):
        while words not in (reply := await self.call("wait_for_turn", **arguments)):
            assert "The battle is over" not in reply, reply
        return reply

    async def answer(self, reply):
        return await self.call("choose", decision=decision_in(reply), choice=choices_in(reply)[0])


def decision_in(reply):
    return int(re.search(r"^Decision (\d+)\.", reply, re.MULTILINE)[1])


def choices_in(reply):
    return re.findall(r'"(.*?)"', re.search(r"Legal choices: (.*)", reply)[1])


@asynccontextmanager
async def assistant_at(server=None, secret=None, db=None, wait_seconds=10):
    """In this process, which is quicker than over stdio."""
    async with (
        aclosing(Venue(server, secret, db)) as venue,
        aclosing(Desk()) as desk,
        Client(build_server(Tools(desk, venue, wait_seconds))) as client,
    ):
        yield Assistant(client)
