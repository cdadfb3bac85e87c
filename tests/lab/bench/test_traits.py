import sys

import pytest

from arena.lab.bench.config import Entrant
from arena.lab.bench.sources import class_digest
from arena.lab.bench.traits import traits_of
from arena.roster import load_agent
from tests.lab.bench.entrants import spec

MODEL = "llm:local:tiny,url=http://127.0.0.1:1/v1"  # never called


def identity(agent, **labels):
    return traits_of(Entrant("it", agent, **labels), load_agent(agent)).settings.identity


@pytest.mark.parametrize(
    ("changed", "counts"),
    [
        (MODEL.replace(":1/", ":2/") + ",timeout=5,token_budget=9,history=3", False),
        (MODEL.replace("tiny", "huge"), True),
        (MODEL + ",history=4", True),
    ],
)
def test_what_counts_as_another_model_entrant(changed, counts):
    assert (identity(changed) != identity(MODEL)) == counts


def test_a_prompts_version_counts_and_a_label_hides_no_change(monkeypatch):
    assert identity(MODEL, model="mine") != identity(MODEL.replace("tiny", "huge"), model="mine")
    before = identity(MODEL)
    monkeypatch.setattr("arena_agents.llm.agent.PROMPT_VERSION", "other")
    assert identity(MODEL) != before


def test_an_option_counts_even_if_the_profile_leaves_it_out():
    assert identity(spec("Quits", "turn=2")) != identity(spec("Quits", "turn=3"))


def test_a_programs_script_counts_and_a_file_that_it_writes_does_not(tmp_path):
    script, agent = tmp_path / "bot.sh", f"cmd:sh {tmp_path}/bot.sh {tmp_path}/notes"
    script.write_text("true")
    before = identity(agent)
    (tmp_path / "notes").write_text("hello")
    assert identity(agent + ",timeout=3") == before
    script.write_text("false")
    assert identity(agent) != before


def test_a_module_that_a_bot_imports_counts_and_a_comment_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "traits_numbers.py").write_text("PICK = 0\n")
    bot = "from arena_agents import Agent\nfrom traits_numbers import PICK\nclass Bot(Agent):\n    choose = print\n"
    (tmp_path / "traits_bot.py").write_text(bot)
    digests = []
    for numbers in ("PICK = 0\n", "PICK = 0  # the first\r\n", "PICK = 1\n"):
        (tmp_path / "traits_numbers.py").write_text(numbers)
        class_digest.cache_clear()
        digests.append(identity(f"{tmp_path}/traits_bot.py:Bot")["source"])
    assert digests[0] == digests[1] != digests[2]
