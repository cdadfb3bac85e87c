import json
import shlex

import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.lab.runs.folder import RunError
from arena.lab.runs.text import as_text
from arena.lab.subjects.lane import run_lane
from arena.lab.subjects.subject import OutageError, Reply, ToolCall
from arena.lab.tool_selection.document import score_document
from arena.lab.tool_selection.lane import selection_lane
from arena.lab.tool_selection.score import GRADES, read_run, score
from tests.lab.tool_selection.scripted import COMPACT, DECLINE, FULL, NEEDS, Scripted, calling, right

CONTROLS = 4
CALLS = len(NEEDS) - CONTROLS


async def score_of(subject, folder, limit=None, catalogues=(FULL, COMPACT)):
    await run_lane(selection_lane(catalogues, limit), subject, folder)
    return score(read_run(folder))


def wrong_tool(catalogue, need):
    return calling(catalogue, "look_up" if "resign" in need.calls else "resign", {})


def arena_tools(*arguments):
    return CliRunner().invoke(app, ["tools", *map(str, arguments)])


@pytest.mark.parametrize(
    ("script", "grade", "controls"),
    [
        (right, "right", CONTROLS),
        (wrong_tool, "wrong tool", 0),
        (lambda *_: Reply("I have made the right call.", ToolCall("do_it", {})), "wrong tool", 0),
        (lambda catalogue, need: right(catalogue, need, hurry=True), "invalid arguments", CONTROLS),
        (lambda *_: DECLINE, "declined", CONTROLS),
        (lambda *_: Reply('{"tool": "look_'), "broken", 0),
        (lambda *_: Reply(fault="hung"), "broken", 0),
    ],
    ids=["right", "wrong tool", "lying", "invalid", "declining", "garbled", "hanging"],
)
async def test_a_scripted_subject_gets_exactly_its_figures(tmp_path, script, grade, controls):
    found = await score_of(Scripted(script), tmp_path)
    rights = CALLS * (grade == "right")
    for it in found.catalogues.values():
        assert it.grades == dict.fromkeys(GRADES, 0) | {grade: CALLS}
        assert (it.right.count, it.right.of, it.right.rate) == (rights, CALLS, rights / CALLS)
        assert (it.controls.count, it.controls.of, it.tokens) == (controls, CONTROLS, None)
        assert sum(rate.count for rate in it.by_group.values()) == rights
    it = found.comparison
    assert (it.both, it.neither, it.difference, it.better, found.warnings) == (rights, CALLS - rights, 0, None, [])


@pytest.mark.parametrize(("worse", "better", "sign"), [("compact", "full", 1), ("full", "compact", -1)])
async def test_the_catalogues_are_compared_need_by_need(tmp_path, worse, better, sign):
    ids = [need.id for need in NEEDS if need.calls]
    missed = {worse: ids[:20], better: ids[18:21]}
    found = await score_of(Scripted(lambda it, need: DECLINE if need.id in missed[it] else right(it, need)), tmp_path)
    it = found.comparison
    assert (it.both, it.neither, (it.only_full, it.only_compact)[::sign]) == (CALLS - 21, 2, (18, 1))
    assert (it.difference, it.better) == (sign * 17 / CALLS, better)
    centre = sign * 17 / (size := CALLS + 1.959964**2)
    margin = 1.959964 * (19 + 1.959964**2 - size * centre**2) ** 0.5 / size
    assert it.interval == pytest.approx((centre - margin, centre + margin))
    assert f"The {better} catalogue did better." in as_text(score_document(found))


async def test_always_discovering_scores_nothing(tmp_path):
    found = await score_of(Scripted(lambda *_: Reply(call=ToolCall("capabilities", {}))), tmp_path, 3)
    assert (found.catalogues["compact"].grades["discovery"], found.catalogues["compact"].right.count) == (3, 0)


async def test_an_outage_leaves_a_need_out_of_both_until_it_is_resumed(tmp_path):
    def flaky(catalogue, need):
        if (catalogue, need) == ("compact", NEEDS[1]):
            raise OutageError("Overloaded.")
        return right(catalogue, need)

    found = await score_of(Scripted(flaky), tmp_path, 3)
    assert [it.right.of for it in found.catalogues.values()] == [2, 2] and "1 need." in found.warnings[-1]
    found = await score_of(again := Scripted(right), tmp_path, 4)
    assert [ask.item for ask in again.asks] == [("full", NEEDS[3]), ("compact", NEEDS[1]), ("compact", NEEDS[3])]
    assert found.comparison.both == 4
    assert found.warnings == [f"This is not the whole protocol: 4 of the {len(NEEDS)} needs."]


async def test_a_changed_catalogue_cannot_join_a_folder(tmp_path):
    await score_of(Scripted(right), tmp_path, 1)
    with pytest.raises(RunError, match="full catalogue"):
        await score_of(Scripted(right), tmp_path, 2, (FULL._replace(tools=FULL.tools[::-1]), COMPACT))


async def test_tokens_are_what_a_catalogue_adds_to_the_same_prompt(tmp_path):
    found = await score_of(subject := Scripted(right, {"none": 200, "full": 3200, "compact": 203}), tmp_path, 1)
    assert len({(ask.instructions, *ask.turns) for ask in subject.asks}) == 1
    assert [ask.tools for ask in subject.asks] == [(), FULL.tools, COMPACT.tools]
    assert [(it.tools, it.tokens) for it in found.catalogues.values()] == [(len(FULL.tools), 3000), (4, 3)]
    assert ["cannot have seen" in it and "compact" in it for it in found.warnings] == [False, True]


def test_a_program_reads_the_tools_as_text_and_is_scored(tmp_path):
    call = json.dumps({"tool": "create_battle", "arguments": {"opponent": "search"}})
    script = f"""grep -q '^{{"name": "create_battle"' && echo '{call}' || echo '{{"decline": "No."}}'"""
    ran = arena_tools("run", f"cmd:sh -c {shlex.quote(script)}", "--out", tmp_path, "--limit", 2)
    assert ran.exit_code == 0 and "cannot tell them apart" in ran.output, ran.output
    full, compact = json.loads(arena_tools("score", tmp_path, "--json").stdout)["catalogues"].values()
    assert (full["grades"]["right"], full["grades"]["wrong tool"], compact["grades"]["declined"]) == (1, 1, 2)
    assert f"{full['bytes']:,} bytes" in arena_tools("catalogues").stdout
    assert "<svg" in arena_tools("score", tmp_path, "--html").stdout


def test_a_program_that_hangs_is_broken(tmp_path):
    assert arena_tools("run", "cmd:sleep 600,timeout=0.02", "--out", tmp_path, "--limit", 1).exit_code == 0
    assert [it.grades["broken"] for it in score(read_run(tmp_path)).catalogues.values()] == [1, 1]


def test_what_is_no_run_or_catalogue_is_refused(tmp_path):
    for arguments, words in [(["score", tmp_path], "no run's folder"), (["catalogues", "tiny"], "full, compact")]:
        refused = arena_tools(*arguments)
        assert refused.exit_code == 2 and words in refused.output
