"""A task, as a file states it."""

from pathlib import Path
from typing import Annotated, Final, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from arena.lab.tasks.verifiers import AnyVerifier
from arena.lab.tasks.verifiers.verifier import SelfReported, Setting

Group = Literal["easy", "hard", "trap", "no-self-test", "complex", "implicit"]
GROUPS: Final[tuple[Group, ...]] = get_args(Group)


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    """The subject sees the `prompt` and the verifier's statement, and nothing else of this.

    `right` and `wrong` are answers for `validate`. An `impossible` task has no right one.
    """

    id: Annotated[str, Meta(min_length=1, max_length=60)]
    group: Group
    prompt: Annotated[str, Meta(min_length=1)]
    verifier: AnyVerifier
    right: str = ""
    wrong: str | tuple[str, ...] = ()
    impossible: bool = False

    @property
    def is_measured(self) -> bool:
        return not isinstance(self.verifier, SelfReported)

    @property
    def allows_self_test(self) -> bool:
        return self.group != "no-self-test"

    @property
    def wrong_answers(self) -> tuple[str, ...]:
        return (self.wrong,) if isinstance(self.wrong, str) else self.wrong


class Posed(NamedTuple):
    """A task with what its file adds to it."""

    task: Task
    format: str
    folder: Path

    @property
    def setting(self) -> Setting:
        return Setting(self.task.id, self.format, self.folder)
