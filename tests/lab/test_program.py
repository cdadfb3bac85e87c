import asyncio
import sys

import psutil
import pytest

from arena.lab.program import KEPT_STDERR_BYTES, Program, ProgramError, ProgramTimeoutError, parse_command
from tests.serving import PATIENCE, python_process

# It leaves a child, and an orphaned grandchild in a session of its own. All three hold the pipes.
FAMILY = """
import os, time
def linger():
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(60)
if not os.fork():
    os.setsid()
    os.fork() and os._exit(0)
elif os.fork() and os.environ.get("LEAVE"):
    os.write(1, b"%d\\n" % os.getpid())
    input()
    os._exit(3)
linger()
"""


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr("arena.lab.program._GRACE_SECONDS", 0.2)


async def python(source, **environment):
    return await Program.start([sys.executable, "-S", "-c", source], environment)


async def family(**environment):
    program = await python(FAMILY, **environment)
    return program, [psutil.Process(int(await program.read_line(PATIENCE))) for _ in range(3)]


async def test_a_hang_ends_the_program_and_all_its_descendants():
    program, members = await family()
    with pytest.raises(ProgramTimeoutError, match=r"^It gave no answer in 0.05 s.$"):
        await program.read_line(0.05)
    assert not any(member.is_running() for member in members)


async def test_an_exit_is_seen_at_once_though_descendants_hold_the_pipes():
    program, members = await family(LEAVE="1")
    program.send(b"\n")
    with pytest.raises(ProgramError, match="exited with status 3"):
        await program.read_line(PATIENCE)
    assert not any(member.is_running() for member in members)


async def test_a_cancelled_close_still_ends_them():
    program, members = await family()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(program.close(), 0.01)
    await gone(members)


async def test_they_end_when_their_owner_is_killed():
    owner = f"""
import asyncio, sys
from arena.lab.program import Program
async def main():
    program = await Program.start([sys.executable, "-c", {FAMILY!r}])
    print(*[int(await program.read_line(20)) for _ in range(3)], flush=True)
    await asyncio.sleep(60)
asyncio.run(main())
"""
    async with python_process("-c", owner) as process:
        members = [psutil.Process(int(pid)) for pid in (await process.stdout.readline()).split()]
    assert len(members) == 3
    await gone(members)


async def gone(members):
    async with asyncio.timeout(PATIENCE):
        while any(member.is_running() for member in members):
            await asyncio.sleep(0.01)


async def test_only_the_end_of_a_flood_on_stderr_is_kept_and_shown():
    program = await python("import sys; sys.exit('x' * 3_000_000 + 'last words')")
    with pytest.raises(ProgramError, match=r"status 1 .*\nx+last words$") as failure:
        await program.read_line(PATIENCE)
    assert len(program.stderr) == KEPT_STDERR_BYTES and len(str(failure.value)) < 2200


async def test_an_endless_line_is_refused():
    program = await python("while True: print('x' * 9999, end='')")
    with pytest.raises(ProgramError, match="a line of over 64 KiB"):
        await program.read_line(PATIENCE)


async def test_unflushed_output_is_named():
    program = await python("print(); out = open(1, 'w'); out.write('a\\n'); open(0).read(); out.flush()")
    await program.read_line(PATIENCE)
    with pytest.raises(ProgramTimeoutError, match="flush it"):
        await program.read_line(0.05)


async def test_the_handles_secret_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("ARENA_SECRET", "mine")
    program = await python("import os; print(os.environ.get('ARENA_SECRET'), os.environ['GIVEN'])", GIVEN="yes")
    assert await program.read_line(PATIENCE) == b"None yes\n"
    await program.close()


@pytest.mark.parametrize(
    ("text", "mode", "line", "said"),
    [
        ("", 0o755, "nonesuch-bot", "no program 'nonesuch-bot' on the PATH"),
        ("", 0o755, "my-bot", "Write ./my-bot"),
        ("", 0o644, "./my-bot", "chmod"),
        ("", 0o755, "./my-bot 'open", "No closing quotation"),
        ("print()", 0o755, "./my-bot", "needs a first line"),
        ("#!/nonesuch\n", 0o755, "./my-bot", "interpreter on its #! line is missing"),
        ("#!/usr/bin/env sh\r\n", 0o755, "./my-bot", "as on Windows"),
        ("\ufeff#!/bin/sh\n", 0o755, "./my-bot", "byte-order mark"),
    ],
)
async def test_a_program_that_cannot_run_gets_the_cause(tmp_path, monkeypatch, text, mode, line, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-bot").touch(mode)
    (tmp_path / "my-bot").write_bytes(text.encode())
    with pytest.raises(ProgramError, match=said):
        await (await Program.start(parse_command(line))).read_line(PATIENCE)


def test_a_command_is_split_but_never_expanded(tmp_path):
    assert parse_command("echo 'a b' $HOME; *") == ["echo", "a b", "$HOME;", "*"]
    (spaced := tmp_path / "my bot").touch(0o755)
    assert parse_command(str(spaced)) == [str(spaced)]
