import asyncio
import json
import sys

import pytest
from msgspec.structs import replace

from arena.lab.game import play_game
from arena.lab.pairs import Series
from arena.lab.table import Table
from arena.roster import UnknownAgentError, load_agent

DEAL, _ = Series().deal(0)
PROGRAM = """
import json, os, sys, time
def say(**frame): print(json.dumps(frame))
def choose(choice, **more): say(type="choice", id=frame["id"], choice=choice, **more)
print("seed", os.environ["ARENA_SEED"], file=sys.stderr)
for count, line in enumerate(sys.stdin):
    frame = json.loads(line)
    print(frame["type"], frame.get("code") or bool(frame["events"]), file=sys.stderr)
    if frame["type"] == "request":
        say(type="resign") if count > 5 else {}
"""


@pytest.fixture
def command(tmp_path):
    def make(expression, options=""):
        (tmp_path / "my bot.py").write_text(PROGRAM.format(expression))
        return load_agent(f"cmd:{sys.executable} -S '{tmp_path}/my bot.py'{options}", 7)

    return make


async def against_random(agent):
    return await play_game(DEAL, (agent, load_agent("random", 1)))


async def test_bad_answers_are_sent_back_and_the_log_has_its_stderr(command, tmp_path):
    answers = 'print("{") if count == 0 else choose("move no" if count == 2 else frame["legal"][0], fallback=True)'
    played = await against_random(command(answers, f",log={tmp_path}/log"))
    log = (tmp_path / "log").read_text().splitlines()
    retries = ["error bad_frame", "request False", "error illegal_choice", "request False"]
    assert log[:6] == ["seed 7", "request True", *retries] and log[-1].startswith("end")
    first = played.decisions[0][0]
    assert (first.by, first.retries, first.replies[0]) == ("fallback", 2, "{")
    assert (played.names.p1, played.steps[0].choosers[0], played.stops[0].cause) == ("my bot", "fallback", "resigned")


@pytest.mark.parametrize(
    ("answer", "cause", "said"),
    [
        ("print(frame['legal'][0])", "timeout", 'is no answer. Answer on one line, like {"type":"choice","id":1,'),
        ("print(json.dumps(dict(choice=1), indent=1))", "raised", "Answer on one line"),
        ("sys.stdout.buffer.write(b'{choice\\xff\\n')", "raised", "no legal answer in 3 tries"),
        ("say(type='choice', id=9, choice='x')", "raised", "has id 1"),
        ("1 / 0", "raised", "ZeroDivisionError"),
        ("[print() for _ in iter(int, 1)]", "timeout", "no answer in 0.5 s"),
    ],
)
async def test_a_broken_program_is_a_fault_with_its_reason(command, monkeypatch, answer, cause, said):
    monkeypatch.setattr("arena.lab.program._GRACE_SECONDS", 0.1)
    played = await against_random(command(answer, ",timeout=0.5" if cause == "timeout" else ""))
    (fault,) = played.faults
    assert (played.winner, fault.cause, fault.trace) == (None, cause, "")
    assert said in fault.message and "flush" not in fault.message


async def test_debug_prints_change_nothing_and_are_logged(command, tmp_path):
    answer = "choose(frame['legal'][count % len(frame['legal'])])"
    noise = "print('thinking', frame['legal'][0], frame, json.dumps(frame), sep='\\r\\n')"
    clean = await against_random(command(answer))
    noisy = await against_random(command(f"({noise}, {answer}, {noise})", f",log={tmp_path}/log"))
    assert noisy.steps == clean.steps and not noisy.faults
    assert {decision.retries for decision in noisy.decisions[0]} == {0}
    assert "stdout: thinking\n" in (tmp_path / "log").read_text()


async def test_the_late_answer_to_a_dropped_request_is_skipped(command):
    agent = command("(count == 1 and time.sleep(0.2)) or choose(frame['legal'][count])")
    table = Table(DEAL, ("a", "b"))
    table.offer()
    request = table.requests[0]
    await agent.choose(request)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(agent.choose(replace(request, id=2)), 0.01)
    assert await agent.choose(replace(request, id=3)) == request.legal[2]
    await agent.finish(None)
    assert [json.loads(reply)["id"] for it in agent.decisions for reply in it.replies] == [1, 3]


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("cmd", "needs a program"),
        ("cmd:./nonesuch", "no program"),
        ("cmd:cat,timeout=0", "over 0"),
        ("cmd:cat,timeout=inf", "at most"),
        ("cmd:cat,time-out=5", "no option 'time-out'"),
        ("cmd:DEBUG=1 cat", "No shell runs"),
        ("cmd:cat,log=nonesuch/log", "Cannot write"),
    ],
)
def test_a_bad_spec_is_refused_before_any_battle(spec, said):
    with pytest.raises(UnknownAgentError, match=said):
        load_agent(spec)
