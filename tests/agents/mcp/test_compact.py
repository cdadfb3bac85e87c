import json
from contextlib import aclosing

import pytest
from mcp import Client

from arena_agents.mcp.compact import compact_server
from arena_agents.mcp.desk import Desk
from arena_agents.mcp.server import build_server
from arena_agents.mcp.tools import Tools
from arena_agents.mcp.venue import Venue
from tests.agents.mcp.assistant import Assistant, choices_in, decision_in


@pytest.fixture
async def full():
    async with aclosing(Venue()) as venue, aclosing(Desk()) as desk:
        yield build_server(Tools(desk, venue, 10))


def facts_in(schema):
    """The names, fixed values and descriptions, at any depth."""
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from map(json.dumps, schema.get("enum", ()))
        if isinstance(schema.get("description"), str):
            yield " ".join(schema["description"].split())
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from facts_in(inner)


async def test_four_tools_say_all_that_the_full_catalogue_does(full):
    tools = await (await compact_server(full)).list_tools()
    assert [tool.name for tool in tools] == ["capabilities", "evaluate", "enumerate", "explain"]
    assert [tool.annotations.read_only_hint for tool in tools] == [True, False, True, True]
    for operation in await full.list_tools():
        homes = [it for it in tools[1:] if operation.name in it.input_schema["properties"]["operation"]["enum"]]
        facts = [operation.description, *facts_in(operation.input_schema)]
        assert homes and [fact for fact in facts for home in homes if fact not in home.description] == []


async def test_the_official_client_plays_through_them(full):
    async with Client(await compact_server(full)) as client:
        assistant = Assistant(client)
        assert "explain: look_up" in await assistant.call("capabilities")
        assert json.loads(await assistant.call("capabilities", operation="choose"))["required"] == [
            "decision",
            "choice",
        ]
        assert "explain: look_up" in await assistant.refusal("evaluate", operation="look_up")
        assert "Nothing was done" in await assistant.refusal("evaluate", operation="create_battle", team="rain")
        reply = await assistant.call("evaluate", operation="create_battle", arguments={"team": "rain"})
        choice = {"decision": decision_in(reply), "choice": choices_in(reply)[0]}
        assert decision_in(await assistant.call("evaluate", operation="choose", arguments=choice)) == 2
        assert "YOUR SIDE" in await assistant.call("enumerate", operation="view_battle")
