"""A user's own verifier. It runs in a process of its own, so that its crash or hang is only that task's error."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any, Final

from msgspec import DecodeError, Meta, json

from arena.lab.program import Program, ProgramError, parse_command
from arena.lab.tasks.verifiers.verifier import Setting, Verdict, Verifier, VerifierError

_CALLER: Final = Path(__file__).with_name("caller.py")
_IN_FOLDER: Final = ["/bin/sh", "-c", 'cd "$0" && exec "$@"']


class _Outside(Verifier, frozen=True, kw_only=True):
    """`data` is passed on as it is."""

    data: Any = None
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 30.0

    def words(self, folder: Path) -> list[str]:
        raise NotImplementedError

    def check(self, setting: Setting) -> None:
        self.words(setting.folder)

    async def verify(self, answer: str, setting: Setting) -> Verdict:
        question = {"task": setting.task, "format": setting.format, "answer": answer, "data": self.data}
        try:
            program = await Program.start([*_IN_FOLDER, str(setting.folder), *self.words(setting.folder)])
            try:
                program.send(json.encode(question) + b"\n")
                program.end_input()
                line = await program.read_line(self.seconds)
            finally:
                await program.close()
            return json.decode(line, type=Verdict)
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise VerifierError(f'Its first line is not like {{"passed": true, "feedback": ""}}: {error}.') from None
        except (ProgramError, ValueError) as error:
            raise VerifierError(str(error)) from None


class Function(_Outside, frozen=True, tag="function"):
    function: str

    def words(self, folder: Path) -> list[str]:
        module, _, name = self.function.partition(":")
        module = module.removesuffix(".py")
        if not all(map(str.isidentifier, [*module.split("."), name])):
            raise ValueError(f"Write the function as module:function, not {self.function[:80]!r}.")
        return [sys.executable, "-P", str(_CALLER), module, name]


class Command(_Outside, frozen=True, tag="program"):
    command: str

    def words(self, folder: Path) -> list[str]:
        words = shlex.split(self.command) or [""]
        if os.sep in words[0]:
            words[0] = str(folder / os.path.expanduser(words[0]))
        try:
            return parse_command(shlex.join(words))
        except ProgramError as error:
            raise ValueError(str(error)) from None
