import asyncio
import subprocess
import sys
import threading
from importlib.metadata import EntryPoint
from random import Random

import pytest

from arena.roster import UnknownAgentError, ask, installed_agents, load_agent, seatable_agents
from arena_protocol import Agent

BOTS = """
from arena_agents import Agent
from arena_agents.bots.random import RandomAgent

class Tuned(Agent):
    def __init__(self, depth: int = 1, greed=0.5, loud=False, motto=""):
        self.options = (depth, greed, loud, motto)

    def choose(self, request):
        return request.legal[0]

class Needy(Tuned):
    def __init__(self, model): ...

class Subjective(Tuned):
    def __init__(self, model='', /): ...

class Child(RandomAgent): ...

class Named(RandomAgent):
    name = "Ash"

class Mute(Agent): ...

class Stranger: ...
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_bots", None)


def test_the_built_in_agents_are_installed():
    assert {"heuristic", "random"} <= set(installed_agents())


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("random", "random"),
        ("random:seed=3", "random"),
        ("my_bots:Tuned", "Tuned"),
        ("my_bots.py:Tuned", "Tuned"),
        ("./my_bots.py:Tuned:depth=2", "Tuned"),
        ("my_bots:Child", "Child"),
        ("my_bots:Named", "Ash"),
    ],
)
def test_an_agent_has_its_own_name(spec, name):
    assert load_agent(spec).name == name


@pytest.mark.parametrize("spec", ["random", "my_bots:Tuned"])
def test_an_agent_is_seeded_whatever_its_constructor(spec):
    assert load_agent(spec, 7).rng.random() == Random(7).random()


def test_options_take_the_types_of_the_parameters():
    assert load_agent("my_bots:Tuned:depth=3, greed=1,loud=true,motto=12:30").options == (3, 1.0, True, "12:30")


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("heurstic", "The agents are: .*heuristic, .*random"),
        ("", "Unknown agent"),
        (":Tuned", "No agent or module"),
        ("nowhere.deep:Bot", "No agent or module"),
        ("nowhere.py:Bot", "No agent or module"),
        ("my_bots:Missing", "has no class 'Missing'"),
        ("my_bots:Stranger", "not a subclass"),
        ("my_bots:Mute", "does not define choose"),
        ("my_bots:Needy", "missing a required argument: 'model'"),
        ("my_bots:Tuned:width=2", "its keys are: depth, greed"),
        ("my_bots:Tuned:depth=deep", "cannot be 'deep'"),
        ("my_bots:Tuned:loud=yes", "Write true or false"),
        ("my_bots:Tuned:loud", "write loud=VALUE"),
        ("my_bots:Tuned:depth=2,depth=3", "given twice"),
        ("my_bots:Tuned:depth=2;motto=hunter2", "Put a comma between options"),
        ("my_bots:Tuned:api_key=hunter2", "no option 'api_key'"),
        ("my_bots:Tuned:sk-hunter2-hunter2-hunter2", "no option of that name"),
        ("my_bots:Tuned,motto=hunter2", "as in Tuned:key=value"),
        ("my_bots:Stranger:motto=hunter2", "not a subclass"),
        ("search,ms=100", "as in search:key=value"),
        ("search ms=100", "as in search:key=value"),
        ("my_bots.py", "file.py:Class"),
        ("cmd:cat,program=cat", "no option 'program'.*keys are: timeout"),
    ],
)
def test_a_bad_spec_is_refused_with_the_reason(spec, reason):
    with pytest.raises(UnknownAgentError, match=reason) as raised:
        load_agent(spec)
    assert "hunter2" not in str(raised.value)


def test_a_file_named_like_a_loaded_module_is_not_mistaken_for_it(tmp_path):
    (tmp_path / "asyncio.py").write_text(BOTS)
    with pytest.raises(UnknownAgentError, match="Rename"):
        load_agent("asyncio.py:Tuned")


def test_a_missing_import_in_the_bot_is_not_blamed_on_the_spec(tmp_path):
    (tmp_path / "broken_bot.py").write_text("import no_such_library")
    with pytest.raises(ModuleNotFoundError, match="no_such_library"):
        load_agent("broken_bot:Bot")


def test_installed_only_imports_nothing():
    with pytest.raises(UnknownAgentError):
        load_agent("my_bots:Tuned", installed_only=True)
    assert "my_bots" not in sys.modules


async def test_an_async_choose_runs_on_the_loop():
    class Bot(Agent):
        async def choose(self, request):
            return threading.current_thread().name

    assert await ask(Bot(), None) == threading.current_thread().name


async def test_a_thread_serves_many_choices():
    class Bot(Agent):
        def choose(self, request):
            return threading.current_thread()

    assert len({await ask(Bot(), None) for _ in range(20)}) == 1


def test_a_bot_that_never_returns_blocks_neither_another_nor_the_exit():
    script = """
import asyncio, threading
from arena.roster import ask
from arena_protocol import Agent

class Bot(Agent):
    def choose(self, request):
        return request or threading.Event().wait()

async def main():
    await ask(Bot(), "leaves an idle thread")
    stuck = [asyncio.create_task(ask(Bot(), None)) for _ in range(100)]
    await asyncio.sleep(0)
    print(await ask(Bot(), "answered"))

asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=20)
    assert (done.returncode, done.stdout, done.stderr) == (0, "answered\n", "")


async def test_slow_plain_bots_all_think_at_once():
    everyone = threading.Barrier(50)

    class Bot(Agent):
        def choose(self, request):
            everyone.wait(timeout=10)
            return "move surf"

    assert await asyncio.gather(*(ask(Bot(), None) for _ in range(50))) == ["move surf"] * 50


@pytest.mark.parametrize(
    ("raised", "seen"), [(KeyError, KeyError), (StopIteration, RuntimeError), (SystemExit, RuntimeError)]
)
async def test_what_a_plain_bot_raises_reaches_the_caller(raised, seen):
    class Bot(Agent):
        def choose(self, request):
            raise raised

    with pytest.raises(seen):
        await asyncio.wait_for(ask(Bot(), None), 10)


def test_only_an_installed_agent_that_loads_and_needs_nothing_is_seatable(monkeypatch):
    values = {name: f"my_bots:{name}" for name in ("Tuned", "Needy", "Subjective", "Missing")}
    points = {name: EntryPoint(name, value, "arena.agents") for name, value in values.items()}
    monkeypatch.syspath_prepend(".")
    monkeypatch.setattr("arena.roster._entry_points", lambda: points)
    assert seatable_agents.__wrapped__() == ("Tuned",)
