"""Someone else's program, spoken to in lines. It and its children cannot outlive us, hang us or fill our memory."""

import asyncio
import codecs
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final, Self

from arena_protocol import HarnessError

MAX_LINE_BYTES: Final = 64 * 1024
KEPT_STDERR_BYTES: Final = 64 * 1024

_SHOWN_STDERR_CHARACTERS: Final = 2000
_LONGEST_SHEBANG: Final = 512
_GRACE_SECONDS: Final = 1.0
_KILLING_SECONDS: Final = 5.0
_POLL_SECONDS: Final = 0.003
_WARDEN: Final = Path(__file__).with_name("warden.py")


class ProgramError(HarnessError):
    """The program cannot be run, or broke off."""


class ProgramTimeoutError(ProgramError, TimeoutError):
    pass


def parse_command(line: str) -> list[str]:
    """The words of a command line, quoted as in a shell, though none runs it. Raises `ProgramError`."""
    if os.name != "posix":
        raise ProgramError("Running a program needs Linux or macOS.")
    try:
        words = [line] if os.path.isfile(os.path.expanduser(line)) else shlex.split(line)
    except ValueError as error:
        raise ProgramError(f"Cannot read the command {line[:80]!r}: {error}.") from None
    words = [os.path.expanduser(word) for word in words] or [""]
    if found := shutil.which(name := words[0]):
        _check_first_line(found)
        return words
    if not os.path.isfile(name):
        shell = " No shell runs the command: for one, write sh -c '…'." if re.search(r"[|&;<>]|^\w+=", line) else ""
        raise ProgramError(f"There is no program {name[:80]!r}{'' if os.sep in name else ' on the PATH'}.{shell}")
    if os.access(name, os.X_OK):
        raise ProgramError(f"{name!r} is not on the PATH. Write ./{name} for the one in this folder.")
    raise ProgramError(f"{name!r} is not executable. Use chmod +x, or put its interpreter before it.")


def _check_first_line(path: str) -> None:
    """The system's own errors for a script that was saved on Windows point elsewhere."""
    with suppress(OSError), open(path, "rb") as file:
        first = file.readline(_LONGEST_SHEBANG)
        fix = "Save it as UTF-8 with no BOM and LF line ends, or put its interpreter before it."
        if first.startswith(codecs.BOM_UTF8 + b"#!"):
            raise ProgramError(f"{path!r} has a byte-order mark before its #! line. {fix}")
        if first.startswith(b"#!") and first.endswith(b"\r\n"):
            raise ProgramError(f"The #! line of {path!r} ends as on Windows. {fix}")


class _Tail(asyncio.Protocol):
    def __init__(self) -> None:
        self.data = bytearray()
        self.is_whole = False

    def data_received(self, data: bytes) -> None:
        self.data += data
        del self.data[:-KEPT_STDERR_BYTES]

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_whole = True


class Program:
    """Make one with `start`, and `close` it on the same loop. A `ProgramError` from it means that it is closed.

    program = await Program.start(parse_command("node bot.js"))
    program.send(b"question\\n")
    answer = await program.read_line(seconds)
    """

    _stdin: asyncio.WriteTransport

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._stdout = asyncio.StreamReader(MAX_LINE_BYTES)
        self._stderr = _Tail()
        self._pipes = ExitStack()
        inherited = {key: value for key, value in os.environ.items() if key != "ARENA_SECRET"}
        try:
            theirs, ours = os.pipe()
            self._lifeline = open(ours, "wb", buffering=0)  # noqa: SIM115
            with open(theirs, "rb"):
                # Not asyncio's subprocess, which answers a cancellation by killing the warden and so frees its ward.
                self._warden = subprocess.Popen(
                    [sys.executable, "-I", "-S", _WARDEN, str(theirs), *command],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env={**inherited, "PYTHONUNBUFFERED": "1", **environment},
                    pass_fds=[theirs],
                    start_new_session=True,
                )
        except OSError as error:
            raise ProgramError(f"Cannot run {command[0]}: {error.strerror}.") from None

    @classmethod
    async def start(cls, command: Sequence[str], environment: Mapping[str, str] | None = None) -> Self:
        """`environment` adds to ours. Raises `ProgramError`."""
        program = cls(command, environment or {})
        try:
            await program._connect()
        except BaseException:
            program._lifeline.close()
            program._pipes.close()
            raise
        return program

    @property
    def stderr(self) -> str:
        """The last `KEPT_STDERR_BYTES` of it."""
        return self._stderr.data.decode(errors="replace")

    def add_to_stderr(self, text: str) -> None:
        self._stderr.data_received(text.encode())

    def send(self, data: bytes) -> None:
        """It never waits. If the program has gone, `read_line` says so."""
        if not self._stdin.is_closing():
            self._stdin.write(data)

    def end_input(self) -> None:
        self._stdin.close()

    async def read_line(self, seconds: float, since: float | None = None) -> bytes:
        """The next line, within `seconds` of the loop's time `since`, or of now. Raises `ProgramError`."""
        now = asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout_at((now if since is None else since) + seconds):
                await asyncio.sleep(0)  # Or a flood of lines could hold off the deadline.
                line = await self._stdout.readline()
        except ValueError:
            raise await self.failure(f"It wrote a line of over {MAX_LINE_BYTES // 1024} KiB.") from None
        except TimeoutError:
            await self.close()
            held = " Some output came only later. If it is not just slow, end each answer with a newline and flush it."
            hint = held if (await self._stdout.read(MAX_LINE_BYTES)).strip() else ""
            raise await self.failure(f"It gave no answer in {seconds:g} s.{hint}", ProgramTimeoutError) from None
        if not line:
            await self.close()
            raise await self.failure(f"It exited with status {self._warden.returncode} before it answered.")
        return line

    async def read_all(self, seconds: float) -> bytes:
        """All that it prints before it exits, within `seconds`. Raises `ProgramError`, also if that is nothing."""
        try:
            async with asyncio.timeout(seconds):
                await self._stdout.readexactly(MAX_LINE_BYTES + 1)
        except asyncio.IncompleteReadError as ended:
            await self.close()
            if ended.partial.strip():
                return ended.partial
            raise await self.failure(f"It exited with status {self._warden.returncode} before it answered.") from None
        except TimeoutError:
            with suppress(BrokenPipeError):
                self._lifeline.write(b"\n")  # As good as cutting it: the program has had its time, and gets no grace.
            raise await self.failure(f"It did not finish in {seconds:g} s.", ProgramTimeoutError) from None
        raise await self.failure(f"It wrote over {MAX_LINE_BYTES // 1024} KiB.")

    async def failure(self, message: str, kind: type[ProgramError] = ProgramError) -> ProgramError:
        """Close it, and give an error that shows its last words."""
        await self.close()
        said = self.stderr.rstrip()[-_SHOWN_STDERR_CHARACTERS:]
        return kind(f"{message} Its stderr ends:\n{said}" if said else message)

    async def close(self) -> None:
        """End its input, give it a second to exit, and kill whatever is left. Cancelling this kills it at once."""
        if self._lifeline.closed:
            return
        with self._pipes:
            with self._lifeline:
                self.end_input()
                await self._exit_within(_GRACE_SECONDS)
            await self._exit_within(_KILLING_SECONDS)

    async def _connect(self) -> None:
        loop, warden = asyncio.get_running_loop(), self._warden
        self._stdin, _ = await loop.connect_write_pipe(asyncio.Protocol, warden.stdin)
        self._pipes.callback(self._stdin.close)
        stdout, _ = await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(self._stdout), warden.stdout)
        self._pipes.callback(stdout.close)
        stderr, _ = await loop.connect_read_pipe(lambda: self._stderr, warden.stderr)
        self._pipes.callback(stderr.close)

    async def _exit_within(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._warden.poll() is None or not self._stderr.is_whole:  # noqa: ASYNC110 - Popen has no event.
                    await asyncio.sleep(_POLL_SECONDS)
