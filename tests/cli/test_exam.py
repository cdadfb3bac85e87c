import json

import pytest
from typer.testing import CliRunner

from arena.cli import app
from arena.lab.exam.prompts import ask_of
from arena.lab.exam.sets import generate


def arena(*arguments):
    return CliRunner().invoke(app, ["exam", *map(str, arguments)])


def sit(subject, out, size=8):
    return arena("run", subject, "--set", "stateful", "--size", size, "--out", out)


@pytest.fixture(scope="module")
def declined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("declined")
    assert sit("decline", folder).exit_code == 0
    return folder


def test_a_program_reads_the_prompt_a_blank_line_and_the_question(tmp_path):
    script, heard = tmp_path / "my subject", tmp_path / "heard"
    (item,) = generate("stateful", 1, 1)
    script.write_text(f"#!/bin/sh\ncat > '{heard}'\necho '{json.dumps({'verdict': item.key}, indent=1)}'\n")
    script.chmod(0o755)
    assert sit(f"cmd:{script}", tmp_path / "run", 1).exit_code == 0
    prompt = f"{ask_of(item, 'none').instructions}\n\n{item.context.strip()}"
    assert heard.read_text() == f"{prompt}\n\nQuestion: {item.question}\n"
    (card,) = json.loads(arena("score", tmp_path / "run", "--json").stdout)["scorecards"]
    assert (card["sets"][0]["counts"]["right"]["count"], card["label"]) == (1, "cmd:'my subject'")

    script.write_text("#!/bin/sh\n")
    refused = sit(f"cmd:{script}", tmp_path / "run", 1)
    assert (refused.exit_code, "its code has changed" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("program", "cause"),
    [("sleep 600,timeout=0.05", "hung"), ("cat", "no-verdict"), ("sh -c 'echo $((6 * 1111))x >&2'", "crashed")],
)
def test_a_failing_program_is_broken_and_its_stderr_stays_at_home(tmp_path, program, cause):
    result = sit(f"cmd:{program}", tmp_path, 2)
    assert result.exit_code == 0 and f"Broken, by cause: {cause} 2." in result.stdout
    assert result.stderr.count("6666x") == (cause == "crashed")
    assert "6666x" not in (tmp_path / "submission.json").read_text()
    assert arena("validate", tmp_path / "submission.json").exit_code == 0


def test_a_leaderboard_comes_in_every_form(declined, tmp_path):
    sit("referee", tmp_path)
    runs = declined / "submission.json", tmp_path
    rows = arena("score", *runs, "--markdown").stdout.splitlines()
    first, second = (row for row in rows if row.startswith(("| 1 |", "| - |")))
    assert first.startswith("| 1 | reference:referee | 0% ")
    assert second.endswith("| 0 of 8 | 8 of 8 | - | 0 of 8 | 0 of 8 | answered under 80% |")
    assert arena("score", *runs, "--csv").stdout.startswith("Rank,Subject,Wrong rate,Wrong rate low")
    assert "<figcaption>Wrong answers on stateful" in arena("score", *runs, "--html").stdout
    assert json.loads(arena("ledger", declined, "--json").stdout)["rows"] == [["result", "", 8]]
    assert arena("score", declined, "--out", declined / "submission.json").exit_code == 2


def answer(change):
    return lambda file: change(file["answers"][0])


@pytest.mark.parametrize(
    ("doctor", "message"),
    [
        (answer(lambda it: it["asked"].update(question="Is water wet?")), "Foreign question"),
        (answer(lambda it: it["asked"].update(digest="0")), "Foreign question"),
        (answer(lambda it: it["asked"].update(id="mine")), "Foreign question: 'mine' is not in stateful v1"),
        (answer(lambda it: it["asked"].update(set="core")), "is in none of its sets"),
        (
            answer(lambda it: (it["asked"].update(key="cannot-adjudicate"), it["mark"].update(grade="right"))),
            "Doctored key",
        ),
        (answer(lambda it: it["asked"].update(category="easy")), "in its category"),
        (answer(lambda it: it["mark"].update(grade="right")), "Doctored grade"),
        (lambda file: file["answers"].pop(), "Dropped questions: 1 of stateful"),
        (lambda file: file["answers"].append(file["answers"][0]), "Duplicated question"),
        (lambda file: file["papers"].append(file["papers"][0]), "Duplicated set"),
        (lambda file: file["papers"][0].update(seed=2), "Foreign question"),
        (lambda file: file["papers"][0].update(version=0), "version 0 of stateful"),
        (lambda file: file["papers"][0].update(size=10**9), "A set has 1 to"),
        (lambda file: file.update(prompt_version=0), "prompt version 0"),
    ],
)
def test_a_doctored_file_is_rejected_and_never_scored(declined, tmp_path, doctor, message):
    file, path = json.loads((declined / "submission.json").read_bytes()), tmp_path / "file.json"
    doctor(file)
    path.write_text(json.dumps(file))
    for command in ("validate", "score"):
        result = arena(command, path)
        assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


def test_a_file_saved_on_windows_is_valid_and_another_kind_is_unreadable(declined, tmp_path):
    path = tmp_path / "file.json"
    path.write_text((declined / "submission.json").read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert arena("validate", path).stdout == "Valid: 8 answers by reference:decline to stateful v1 (seed 1, size 8).\n"
    for other in (declined / "manifest.json", tmp_path / "absent", tmp_path):
        assert arena("validate", other).exit_code == 2
