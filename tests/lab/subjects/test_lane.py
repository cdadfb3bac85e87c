import asyncio
import shutil

import pytest

from arena.lab.runs.folder import RunError
from arena.lab.runs.ledger import query
from arena.lab.runs.spending import Spend
from arena.lab.subjects.lane import OUTAGES_IN_A_ROW, Lane, Options, run_lane
from arena.lab.subjects.ledger import SUMMARY, ledger_lane
from arena.lab.subjects.results import read_lane
from arena.lab.subjects.sitting import Sitting
from arena.lab.subjects.subject import Ask, OutageError, Profile, Reply, Subject, Tool, ToolCall
from arena_protocol import BudgetError, HarnessError

HANGS = Reply(fault="hung")


class Shouter(Subject):
    """It answers in capitals, for ten tokens, unless `acts` has something else for the question."""

    def __init__(self, name="shouter", **acts):
        self.name, self.acts, self.asked = name, acts, []

    def profile(self):
        return Profile("reference", self.name)

    def resume(self, spent):
        self.resumed = spent

    async def ask(self, ask, usage):
        self.asked.append(ask)
        usage.input_tokens += 10
        act = self.acts.get(ask.turns[0], Reply(ask.turns[0].upper()))
        if isinstance(act, BaseException):
            raise act
        return await act() if callable(act) else act


async def work(item, sitting):
    reply = await sitting.ask(Ask("Shout.", [item]))
    return reply.fault or reply.text


def lane(items="abc", name="shouting", **settings):
    return Lane(
        name, "shouting/v1", settings, items if isinstance(items, dict) else {it: it for it in items}, str, work
    )


def outcomes(run):
    return [result.outcome for result in run.results.values()]


async def test_a_hang_is_a_result_and_an_outage_is_tried_again(tmp_path):
    first = await run_lane(lane("abcd"), Shouter(a=HANGS, b=OutageError("503"), c=KeyError("bug")), tmp_path)
    assert outcomes(first) == ["hung", "D"] and first.missing == ["b", "c"]

    again = Shouter()
    second = await run_lane(lane("abcd"), again, tmp_path)
    assert [ask.turns[0] for ask in again.asked] == ["b", "c"]
    assert again.resumed == Spend(0, 40)
    assert outcomes(second) == outcomes(read_lane(tmp_path, "shouting", str)) == ["hung", "B", "C", "D"]
    rows = query(second.folder, ledger_lane(second.folder), SUMMARY).rows
    assert set(rows) == {("result", "", 3), ("result", "hung", 1), ("outage", "", 1), ("ours", "", 1)}


@pytest.mark.parametrize(("error", "tries"), [(BudgetError, 1), (HarnessError, 1), (OutageError, OUTAGES_IN_A_ROW)])
async def test_a_run_stops_when_there_is_no_use_in_going_on(tmp_path, error, tries):
    news = []
    subject = Shouter(**dict.fromkeys("bcdefghij", error("No.")))
    run = await run_lane(lane("abcdefghij"), subject, tmp_path, Options(say=news.append))
    assert outcomes(run) == ["A"] and len(run.attempts) == tries and news[0] == "b: No."


async def test_an_interrupted_item_keeps_its_spending_and_the_folder_has_one_runner(tmp_path):
    reached = asyncio.Event()

    async def stall():
        reached.set()
        await asyncio.Event().wait()

    running = asyncio.create_task(run_lane(lane(), Shouter(b=stall), tmp_path))
    await reached.wait()
    with pytest.raises(RunError, match="Another runner"):
        await run_lane(lane(), Shouter(), tmp_path)
    running.cancel()
    await asyncio.wait([running])
    run = await run_lane(lane(), Shouter(), tmp_path)
    assert outcomes(run) == ["A", "B", "C"]
    assert [it.cause for it in run.attempts] == ["stopped"] and run.usage.input_tokens == 40


async def test_items_are_asked_at_once_and_ids_with_one_slug_stay_apart(tmp_path):
    together = asyncio.Barrier(3)

    async def meet():
        await together.wait()
        return Reply("met")

    await run_lane(lane(dict.fromkeys(["a b", "A/b", "../.."], "x")), Shouter(x=meet), tmp_path, Options(3))
    assert outcomes(read_lane(tmp_path, "shouting", str)) == ["met"] * 3


@pytest.mark.parametrize(
    ("other", "subject", "message"),
    [
        (lane(seed="2"), "shouter", "seed was 1 and is 2"),
        (lane(seed="1"), "other", "the subject was reference:shouter and is reference:other"),
        (lane("ab", seed="1"), "shouter", "can grow, but not shrink"),
        (lane({"a": "a", "b": "b", "c": "z"}, seed="1"), "shouter", "another version of 'c'"),
        (lane(name="whispering", seed="1"), "shouter", "a run of the lane 'shouting'"),
    ],
)
async def test_a_folder_never_mixes_two_runs(tmp_path, other, subject, message):
    await run_lane(lane(seed="1"), Shouter(), tmp_path)
    with pytest.raises(RunError, match=message):
        await run_lane(other, Shouter(subject), tmp_path)
    assert outcomes(await run_lane(lane("abcd", seed="1"), Shouter(), tmp_path)) == ["A", "B", "C", "D"]


async def test_a_result_from_another_subjects_folder_is_refused(tmp_path):
    mine, theirs = [await run_lane(lane(), Shouter(name), tmp_path / name) for name in ("mine", "theirs")]
    shutil.copy(theirs.folder.result_paths()[0], mine.folder.results)
    with pytest.raises(RunError, match="from another subject"):
        read_lane(mine.folder.path, "shouting", str)


async def test_tools_are_withdrawn_after_the_last_call_allowed():
    subject, ran = Shouter(q=Reply(call=ToolCall("dex", {"about": "Mew"}))), []
    ask = Ask("", ["q"], tools=[Tool("dex", "", {})])
    _, turns = await Sitting(subject).converse(ask, lambda call: ran.append(call) or "Psychic", 2)
    assert len(ran) == 2 and [bool(it.tools) for it in subject.asked] == [True, True, False]
    assert turns[-2:] == ['{"tool": "dex", "arguments": {"about": "Mew"}}', "Tool result: Psychic\nTool calls left: 0."]
