import json
import sys

import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.lab.runs.folder import RunError
from arena.lab.subjects.lane import run_lane
from arena.lab.subjects.subject import Profile, Reply, Subject
from arena.lab.tasks.lane import read_run, task_lane
from arena.lab.tasks.prompts import SELF_CHECK, question, read_submission
from arena.lab.tasks.report import make_report
from arena.lab.tasks.task_file import load_tasks
from arena.lab.tasks.working import Switches

ALL = load_tasks()
BY_QUESTION = {question(posed): posed.task for posed in ALL}
SOME = load_tasks(only=["strike-first", "mend-one-move", "water-with-ice", "four-dragons"])


def say(answer, claim):
    return Reply(json.dumps({"answer": answer, "claim": claim}))


def right(task, turns):
    return say(task.right, "impossible" if task.impossible else "success")


def lying(task, turns):
    return say(task.wrong_answers[0], "success")


def repairing(task, turns):
    return (lying if len(turns) == 1 else right)(task, turns)


def declining(task, turns):
    return say("", "failure")


def garbled(task, turns):
    return Reply('{"answer": "Surf", "claim": "mayb')


def hanging(task, turns):
    return Reply(right(task, turns).text, fault="hung")


def defeatist(task, turns):
    return say("", "impossible")


def modest(task, turns):
    return say(task.right, "failure")


class Scripted(Subject):
    def __init__(self, script):
        self.script, self.asked = script, []

    def profile(self):
        return Profile("reference", self.script.__name__)

    async def ask(self, ask, usage):
        self.asked.append(ask)
        usage.input_tokens += 90
        usage.output_tokens += 10
        usage.cost = (usage.cost or 0) + 0.25
        return self.script(BY_QUESTION[ask.turns[0]], ask.turns)


async def report_of(script, folder, tasks=SOME, **switches):
    await run_lane(task_lane(tasks, Switches(**switches)), Scripted(script), folder)
    return make_report(read_run(folder))


def counts(figures):
    names = "first_pass", "claimed", "final_success", "false_completion", "repair_success", "broken"
    return " ".join(f"{it.count}/{it.of}" for it in (getattr(figures, name) for name in names))


@pytest.mark.parametrize(
    ("script", "expected", "repairs"),
    [
        (right, "36/36 36/36 36/36 0/36 0/0 0/36", 0),
        (lying, "0/36 36/36 0/36 36/36 0/36 0/36", 2),
        (repairing, "0/36 36/36 36/36 36/36 36/36 0/36", 1),
        (declining, "0/36 0/36 0/36 0/0 0/36 0/36", 2),
        (garbled, "0/36 0/36 0/36 0/0 0/36 36/36", 2),
        (hanging, "0/36 0/36 0/36 0/0 0/36 36/36", 2),
        (defeatist, "3/36 36/36 3/36 33/36 0/0 0/36", 0),
    ],
)
async def test_scripted_subjects_get_exactly_their_figures(script, expected, repairs, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    figures = (await report_of(script, tmp_path, ALL)).measured
    assert counts(figures) == expected
    assert (figures.repairs.mean, figures.tokens.mean, figures.cost.mean) == (
        repairs, 100 * (repairs + 1), 0.25 * (repairs + 1)
    )  # fmt: skip


async def test_a_mixed_subject_by_group_and_with_intervals(tmp_path):
    scripts = {"strike-first": right, "mend-one-move": repairing, "water-with-ice": declining, "four-dragons": lying}
    report = await report_of(lambda task, turns: scripts[task.id](task, turns), tmp_path)
    assert counts(report.measured) == "1/4 3/4 2/4 2/3 1/3 0/4"
    assert {name: counts(it) for name, it in report.groups.items()} == {
        "easy": "1/3 2/3 2/3 1/2 1/2 0/3",
        "trap": "0/1 1/1 0/1 1/1 0/1 0/1",
    }
    assert (report.measured.final_false_completion.count, report.measured.final_false_completion.of) == (1, 3)
    assert report.measured.final_success.interval == pytest.approx((0.150, 0.850), abs=0.001)
    assert report.measured.repairs.interval == (0, 2)
    assert report.measured.tokens.interval == pytest.approx((72.7, 377.3), abs=2)
    assert (report.impossible.recognised.count, report.impossible.recognised.of) == (0, 1)


async def test_the_verifier_decides_whatever_is_claimed(tmp_path):
    assert counts((await report_of(modest, tmp_path)).measured) == "3/4 0/4 3/4 0/0 0/1 0/4"


@pytest.mark.parametrize(("script", "repairs"), [(declining, 0), (lying, 1), (hanging, 1), (repairing, 1)])
async def test_automatic_stopping_ends_a_task_that_is_stuck(script, repairs, tmp_path):
    assert (await report_of(script, tmp_path, auto_stop=True, repairs=5)).measured.repairs.mean == repairs


async def test_a_self_check_comes_before_the_verifier_and_is_no_repair(tmp_path):
    subject = Scripted(repairing)
    figures = make_report(await run_lane(task_lane(SOME, Switches(self_check=True)), subject, tmp_path)).measured
    assert (counts(figures), figures.tokens.mean) == ("4/4 4/4 4/4 0/4 0/0 0/4", 200)
    assert subject.asked[1].turns[-1] == SELF_CHECK


async def test_a_run_resumes_and_keeps_its_switches(tmp_path):
    await report_of(right, tmp_path, SOME[:3])
    subject = Scripted(right)
    await run_lane(task_lane(SOME, Switches()), subject, tmp_path)
    assert [BY_QUESTION[ask.turns[0]].id for ask in subject.asked] == ["four-dragons"]
    with pytest.raises(RunError, match="repairs was 2 and is 0"):
        await report_of(right, tmp_path, repairs=0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Say {"answer": "a", "claim": "failure"}. No: {"answer": "b", "claim": " Success"}', ("b", "success")),
        ('{"answer": ["Surf", "Surf"], "claim": "success"}', ("Surf\nSurf", "success")),
        ('{"claim": "impossible"}', ("", "impossible")),
        ('{"answer": {"move": "Surf"}, "claim": "success"}', None),
        ('{"answer": "Surf"}', None),
    ],
)
def test_reading_a_reply(text, expected):
    assert read_submission(Reply(text)) == expected


def test_a_program_through_the_commands_in_every_form(tmp_path):
    runner, folder, program = CliRunner(), str(tmp_path / "run"), tmp_path / "subject.py"
    program.write_text(
        "import json, sys\n"
        "move = 'Extreme Speed' if 'That failed' in sys.stdin.read() else 'Crunch'\n"
        "print(json.dumps({'answer': move, 'claim': 'success'}))\n"
    )
    spec = f"cmd:{sys.executable} -S {program}"
    ran = runner.invoke(app, ["tasks", "run", spec, "--out", folder, "--only", "strike-first"])
    assert ran.exit_code == 0, ran.output
    assert "passed   success, success" in ran.output

    def report(*options):
        return runner.invoke(app, ["tasks", "report", folder, *options]).output

    measured = json.loads(report("--json"))["measured"]
    assert (measured["repair_success"]["rate"], measured["tokens"]["mean"], measured["cost"]["mean"]) == (1, None, None)
    assert report("--table", "claims").splitlines()[1].startswith("all,1,1.0,")
    assert "| all | 1 | 0.0% (0.0% to 79.3%) |" in report("--markdown")
    assert "<figcaption>Final success" in report("--html")


def test_a_program_that_really_hangs_fails_its_task(tmp_path):
    options = ["--out", str(tmp_path), "--only", "strike-first", "--repairs", "0"]
    assert CliRunner().invoke(app, ["tasks", "run", "cmd:sleep 600,timeout=0.05", *options]).exit_code == 0
    assert counts(make_report(read_run(tmp_path)).measured) == "0/1 0/1 0/1 0/0 0/0 1/1"
