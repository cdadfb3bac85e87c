"""A subject from its spec."""

from collections.abc import Mapping
from importlib.metadata import entry_points

from arena.lab.program import ProgramError
from arena.lab.runs.folder import RunError
from arena.lab.subjects.command import CommandSubject
from arena.lab.subjects.subject import Subject
from arena.roster import UnknownAgentError, instantiate


def open_subject(spec: str, references: Mapping[str, type[Subject]] | None = None) -> Subject:
    """`cmd:PROGRAM`, a name in the `arena.subjects` entry-point group such as `llm:MODEL`, or one of `references`.

    Options follow as for an agent: `llm:openai:gpt-5,budget=2`. Raises `RunError`.
    """
    name, _, options = (part.strip() for part in spec.partition(":"))
    own: dict[str, type[Subject]] = {"cmd": CommandSubject, **(references or {})}
    installed = {} if name in own else {point.name: point for point in entry_points(group="arena.subjects")}
    if name not in own and name not in installed:
        forms = ["llm:MODEL", "cmd:PROGRAM", *sorted((own.keys() | installed.keys()) - {"llm", "cmd"})]
        raise RunError(f"Unknown subject {name[:24]!r}. The subjects are: {', '.join(forms)}.")
    try:
        return instantiate(own.get(name) or installed[name].load(), options)
    except (UnknownAgentError, ProgramError) as error:
        raise RunError(str(error)) from None
