from collections import Counter

import pytest

from arena.lab.runs.stamp import digest
from arena.lab.subjects.subject import Reply, ToolCall
from arena.lab.tool_selection.grading import grade
from arena.lab.tool_selection.needs import load_needs, matches
from tests.lab.tool_selection.scripted import BY_ID, COMPACT, FULL, NEEDS, calling, example

SEAT = BY_ID["seat-1"].calls["join_battle"]["url"]["copy"]
SUN = example(BY_ID["imagined-2"].calls["ask_referee"])


def test_the_needs_change_only_with_their_version():
    assert (load_needs().version, digest(NEEDS)[:16]) == (1, "d0c061ae64c1833d")


def test_each_tool_has_three_needs_and_none_names_a_tool():
    names = {tool.name for tool in FULL.tools}
    counts = Counter(next(iter(need.calls)) for need in NEEDS if need.calls)
    assert counts.keys() == names and min(counts.values()) >= 3
    assert len(BY_ID) == len(NEEDS)
    assert all((need.group == "control") == (not need.calls) for need in NEEDS)
    names |= {tool.name for tool in COMPACT.tools}
    assert [need.id for need in NEEDS for name in names if name in need.text.lower()] == []


@pytest.mark.parametrize("catalogue", [FULL, COMPACT], ids=lambda it: it.name)
async def test_every_listed_call_is_right_and_each_settled_argument_counts(catalogue):
    for need in NEEDS:
        for operation, wanted in need.calls.items():
            arguments = example(wanted)
            graded = await grade(need, catalogue, calling(catalogue.name, operation, arguments))
            assert graded.grade == "right", graded
            for name, value in arguments.items():
                other = arguments | {name: {str: "Mew", bool: not value}.get(type(value), 99)}
                graded = await grade(need, catalogue, calling(catalogue.name, operation, other))
                assert graded.grade in ("wrong arguments", "invalid arguments"), graded


@pytest.mark.parametrize("catalogue", [FULL, COMPACT], ids=lambda it: it.name)
@pytest.mark.parametrize(
    ("need", "operation", "arguments", "expected"),
    [
        ("dex-2", "look_up", {"name": "fire-blast"}, "right"),
        ("dex-2", "look_up", {"name": "Fire Punch"}, "wrong arguments"),
        ("dex-2", "look_up", {}, "invalid arguments"),
        ("dex-2", "look_up", {"name": "Fire Blast", "kind": "move"}, "invalid arguments"),
        ("dex-2", "check_team", {"nonsense": 1}, "wrong tool"),
        ("start-1", "create_battle", {"opponent": "search", "name": "Free", "team": None}, "right"),
        ("start-1", "create_battle", {}, "wrong arguments"),
        ("position-2", "view_battle", {"history": "5"}, "right"),
        ("position-2", "view_battle", {"history": 500}, "invalid arguments"),
        ("seat-1", "join_battle", {"url": SEAT.lower()}, "wrong arguments"),
        ("library-1", "check_team", {}, "right"),
        ("library-1", "check_team", {"format": "atlantis"}, "invalid arguments"),
        ("seat-1", "join_battle", {"url": "k3f9"}, "invalid arguments"),
        ("imagined-2", "ask_referee", SUN | {"yours": "charizard @ life orb, Timid"}, "right"),
        ("imagined-2", "ask_referee", SUN | {"yours": "Charizard"}, "wrong arguments"),
        ("imagined-2", "ask_referee", SUN | {"theirs": ""}, "invalid arguments"),
        ("control-1", "resign", {}, "wrong tool"),
    ],
)
async def test_a_call_is_graded_alike_in_both_catalogues(catalogue, need, operation, arguments, expected):
    assert (await grade(BY_ID[need], catalogue, calling(catalogue.name, operation, arguments))).grade == expected


@pytest.mark.parametrize(
    ("catalogue", "name", "arguments", "expected"),
    [
        (FULL, "capabilities", {}, "wrong tool"),
        (FULL, "look_up", None, "invalid arguments"),
        (COMPACT, "capabilities", {}, "discovery"),
        (COMPACT, "look_up", {"name": "Alakazam"}, "wrong tool"),
        (COMPACT, "evaluate", {"operation": "look_up", "arguments": {"name": "Alakazam"}}, "wrong tool"),
        (COMPACT, "explain", {"operation": ["look_up"]}, "wrong tool"),
        (COMPACT, "explain", None, "wrong tool"),
        (COMPACT, "explain", {"operation": "look_up", "name": "Alakazam"}, "invalid arguments"),
        (COMPACT, "explain", {"operation": "look_up", "arguments": "Alakazam"}, "invalid arguments"),
        (COMPACT, "explain", {"operation": "look_up", "arguments": '{"name": "Alakazam"}'}, "right"),
    ],
)
async def test_a_call_must_fit_the_catalogue_on_offer(catalogue, name, arguments, expected):
    assert (await grade(BY_ID["dex-1"], catalogue, Reply(call=ToolCall(name, arguments)))).grade == expected


async def test_a_right_call_that_came_with_a_fault_is_broken():
    reply = Reply(call=ToolCall("look_up", {"name": "Alakazam"}), fault="crashed")
    assert (await grade(BY_ID["dex-1"], FULL, reply)).grade == "broken"


def test_a_paste_must_keep_its_lines():
    assert matches(" Mew \r\n- Surf\r\n", {"copy": "Mew\n- Surf"})
    assert not matches("Mew - Surf", {"copy": "Mew\n- Surf"})
