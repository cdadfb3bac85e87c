import pytest

from arena.roster import load_agent
from arena_agents.llm.calling import budget, caller
from arena_agents.llm.calling.endpoint import PROVIDERS
from tests.agents.llm.stand_in import StandIn


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    """Each provider's own address leads to it too, and no real key is left, so that no test can reach a real one."""
    server = StandIn()
    for name, provider in PROVIDERS.items():
        if provider.url:
            monkeypatch.setitem(PROVIDERS, name, provider._replace(url=f"{server.url}/{name}"))
            for variable in (*provider.key_variables, provider.url_variable):
                monkeypatch.delenv(variable, raising=False)
            monkeypatch.setenv(provider.key_variables[0], f"secret-of-{name}")
    monkeypatch.setattr(caller, "FIRST_PAUSE", 0.001)
    monkeypatch.setattr(budget, "_shared", {})
    yield server
    server.close()


@pytest.fixture
async def llm(stand_in):
    """`llm("history=2")` is an agent whose model the stand-in serves."""
    agents = []

    def load(options="", model=f"local:tiny,url={stand_in.url}/v1", seed=1):
        agents.append(load_agent(f"llm:{model},{options}".rstrip(","), seed))
        return agents[-1]

    yield load
    for agent in agents:
        await agent.finish(None)
