import json

import pytest
from typer.testing import CliRunner

from arena.cli import app

TEAM = "Mew\nAbility: Synchronize\n- Pound\n\nOnix\nAbility: Sturdy\n- Tackle\n"
SCRIPT = {"id": "x", "format": "kanto", "teams": [TEAM, TEAM], "luck": 0.4, "steps": []}
STEP = {"luck": 0.5, "choices": ["move pound", "switch 2"]}


def sim(*lines):
    result = CliRunner().invoke(app, ["sim", "-"], input="\r\n".join(lines))
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_it_prints_the_first_state_and_one_for_each_step():
    (answer,) = sim("\ufeff" + json.dumps(SCRIPT | {"steps": [STEP]}), "")
    assert [state["turn"] for state in answer["states"]] == [1, 2]
    first, second = answer["states"][1]["sides"]
    assert (first["team"][0]["pp"], second["active"], second["legal"]) == ([55], 2, ["move tackle", "switch 1"])


def test_a_script_that_cannot_go_on_keeps_its_states_and_the_next_is_played():
    stuck, fine = sim(json.dumps(SCRIPT | {"steps": [STEP, STEP]}), json.dumps(SCRIPT | {"id": "y"}))
    assert (len(stuck["states"]), "p2 cannot choose switch 2" in stuck["error"]) == (2, True)
    assert (fine["id"], "error" in fine) == ("y", False)


@pytest.mark.parametrize(
    "line",
    ["not json", "[]", "[" * 100_000, *(json.dumps(SCRIPT | it) for it in ({"luck": 1}, {"teams": ["", ""]}))],
)
def test_a_bad_line_gets_an_error(line):
    (answer,) = sim(line)
    assert answer["states"] == [] and answer["error"]
