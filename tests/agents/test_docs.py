import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

from tests.forward.story import requests
from tests.serving import finish, running_server

ROOT = Path(__file__).parents[2]


async def test_the_pages_example_plays_a_battle(tmp_path):
    bot, script = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "careful.py").write_text(bot)
    async with running_server(tmp_path / "arena.db") as base_url:
        (tmp_path / "main.py").write_text(script.replace("http://127.0.0.1:8000", base_url))
        process = await asyncio.create_subprocess_exec(sys.executable, tmp_path / "main.py", stdout=PIPE, stderr=PIPE)
        status, out, err = await finish(process)
    assert (status, err) == (0, "")
    assert re.fullmatch(r"Careful against heuristic: (p1|p2|draw)\n", out)


def test_the_forward_models_example_picks_the_attack():
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/search.md").read_text("utf-8"), re.DOTALL)
    exec(source, page := {})
    [(_, request)] = requests("Starmie: Splash, Surf", "Arcanine: Ember")
    assert page["Sampler"](1).choose(request) == "move surf"
