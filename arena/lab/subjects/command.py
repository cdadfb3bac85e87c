"""`cmd:PROGRAM`: started anew for each reply, it reads to the end of stdin and prints its answer."""

import shlex
from pathlib import Path
from typing import Final

from arena.lab.bench.sources import program_digest
from arena.lab.program import Program, ProgramError, ProgramTimeoutError, parse_command
from arena.lab.runs.folder import RunError
from arena.lab.subjects.subject import Ask, Profile, Reply, Subject, Usage
from arena.lab.subjects.written_tools import instructions_with_tools, read_call

_LONGEST_TIMEOUT: Final = 3600


def input_of(ask: Ask) -> str:
    """The instructions, a blank line, and the first turn. A program remembers nothing, so later turns follow."""
    turns = (f"You replied: {turn}" if number % 2 else turn for number, turn in enumerate(ask.turns))
    return "\n\n".join([instructions_with_tools(ask), *turns]) + "\n"


class CommandSubject(Subject):
    def __init__(self, program: str, /, *, timeout: float = 60.0) -> None:
        if not 0 < timeout <= _LONGEST_TIMEOUT:
            raise RunError(f"Option timeout is in seconds, over 0 and at most {_LONGEST_TIMEOUT}.")
        self._command = parse_command(program)
        self._timeout = timeout
        # Results are shared, and a folder's path may tell who made them.
        shown = shlex.join(Path(word).name if word.startswith("/") else word for word in self._command)
        self._profile = Profile("cmd", shown, {"source": program_digest(program), "timeout": f"{timeout:g}"})

    def profile(self) -> Profile:
        return self._profile

    async def ask(self, ask: Ask, usage: Usage) -> Reply:
        program = await Program.start(self._command)
        try:
            program.send(input_of(ask).encode())
            program.end_input()
            text = (await program.read_all(self._timeout)).decode("utf-8-sig", errors="replace")
        except ProgramError as error:
            return Reply(fault="hung" if isinstance(error, ProgramTimeoutError) else "crashed", detail=str(error))
        finally:
            await program.close()
        return Reply(text, read_call(text) if ask.tools else None)
