"""What is put to a model, and what comes back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from arena.lab.subjects.subject import Tool, ToolCall


class Prompt(NamedTuple):
    """`turns` are the user's and the model's by turns, the user's first and last. The server enforces a `schema`."""

    instructions: str
    turns: Sequence[str]
    schema: dict[str, Any] | None = None
    seed: int | None = None
    tools: Sequence[Tool] = ()
    is_strict: bool = True  # A strict schema can have no optional field, and no object that takes any key.


class Reply(NamedTuple):
    """`call` is the first that it made of one of the prompt's tools."""

    text: str
    is_cut_off: bool = False
    call: ToolCall | None = None
