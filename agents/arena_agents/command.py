"""`cmd:PROGRAM`: any program as an agent. It speaks the wire protocol's frames, one JSON line each."""

import asyncio
import os
import re
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from arena.lab.program import Program, ProgramError, parse_command
from arena.roster import TRIES, UnknownAgentError
from arena_protocol import RESIGN, Agent, Fallback, Request
from arena_protocol.accounts import Decision, Profile
from arena_protocol.codecs import JSON, BadFrameError
from arena_protocol.frames import Choice, End, Error, Frame, Resign

_KEPT_REPLY_CHARACTERS: Final = 500
_LONGEST_TIMEOUT: Final = 86_400  # seconds
# To refuse a debug print would ask the program again, and each answer would then bring more prints.
_TRY_AT_ANSWER: Final = re.compile(r"\{($|.*\b(choice|resign)\b)")


class Command(Agent):
    """One run of the program plays one battle, and starts at the first request.

    `timeout` is the seconds for each choice. The kept end of its stderr is appended to the file `log` after the battle.
    """

    def __init__(self, program: str, /, timeout: float = 60, log: str = "", seed: int | None = None) -> None:
        super().__init__(seed)
        if not 0 < timeout <= _LONGEST_TIMEOUT:
            raise UnknownAgentError(f"A program's timeout must be over 0 seconds, and at most {_LONGEST_TIMEOUT}.")
        try:
            self._command = parse_command(program)
        except ProgramError as error:
            raise UnknownAgentError(str(error)) from None
        self.name = Path(next(filter(os.path.isfile, self._command[1:]), self._command[0])).stem
        self.timeout = timeout
        self.decisions: list[Decision] = []
        self._line = program
        self._seed = self.rng.getrandbits(32) if seed is None else seed % 2**32  # Any language can hold it.
        self._program: Program | None = None
        self._log = Path(log).expanduser() if log else None
        try:
            self._append_to_log("")
        except OSError as error:
            raise UnknownAgentError(f"Cannot write to {log}: {error.strerror}.") from None

    async def choose(self, request: Request) -> str:
        now = asyncio.get_running_loop().time
        began = now()
        if self._program is None:
            self._program = await Program.start(self._command, {"ARENA_SEED": str(self._seed)})
        program = self._program
        program.send(_line(request))
        replies: list[str] = []
        while True:
            reply = await self._next_try(program, request, began)
            if (answer := _read(reply, request)) is None:
                continue
            replies.append(reply[:_KEPT_REPLY_CHARACTERS])
            if isinstance(answer, str):
                self._record(request, answer, replies, now() - began)
                return answer
            if len(replies) == TRIES:
                last = f"Its last was {reply[:120]!r}. {answer.message}"
                raise await program.failure(f"It gave no legal answer in {TRIES} tries. {last}")
            program.send(_line(answer) + _line(replace(request, events=[])))

    async def finish(self, end: End | None) -> None:
        if self._program is not None:
            if end is not None:
                self._program.send(_line(end))
            await self._program.close()
            self._append_to_log(self._program.stderr)

    def profile(self) -> Profile:
        return Profile("cmd", self._line, {"timeout": self.timeout})

    async def _next_try(self, program: Program, request: Request, began: float) -> str:
        """The next line that is meant as an answer. Any other goes to the log."""
        has_printed = False
        while True:
            try:
                line = (await program.read_line(self.timeout, began)).decode("utf-8-sig", "replace").strip()
            except ProgramError as error:
                if has_printed:
                    raise type(error)(f"{error}\nWhat it printed to stdout is no answer. {_form(request)}") from None
                raise
            if _TRY_AT_ANSWER.match(line):
                return line
            if line:
                has_printed = True
                program.add_to_stderr(f"stdout: {line}\n")

    def _record(self, request: Request, answer: str, replies: list[str], seconds: float) -> None:
        by: Final = "fallback" if isinstance(answer, Fallback) else "model"
        self.decisions.append(
            Decision(request.id, request.turn, str(answer), by, seconds, "", tuple(replies), len(replies) - 1)
        )

    def _append_to_log(self, text: str) -> None:
        if self._log is not None:
            with self._log.open("a", encoding="utf-8") as file:
                file.write(text)


def _line(frame: Frame) -> bytes:
    return JSON.encode_bytes(frame) + b"\n"


def _form(request: Request) -> str:
    return f"Answer on one line, like {JSON.encode(Choice(request.id, request.legal[0]))!s}."


def _read(reply: str, request: Request) -> str | Error | None:
    """The answer, or why it is refused. `None` is for the answer to a request that has passed."""
    form = _form(request)
    try:
        frame = JSON.decode_client(reply)
    except BadFrameError as error:
        return Error("bad_frame", f"{error}. {form}")
    match frame:
        case Resign():
            return RESIGN
        case Choice() if 0 < frame.id < request.id:
            return None
        case Choice() if frame.id != request.id:
            return Error("stale_request", f"The request that waits has id {request.id}.")
        case Choice() if frame.choice not in request.legal:
            return Error("illegal_choice", f"The legal choices are: {', '.join(request.legal)}.")
        case Choice():
            return Fallback(frame.choice) if frame.fallback else frame.choice
    return Error("bad_frame", f"A program may only choose or resign. {form}")
