"""What is put to a model, what comes back, and the JSON in that."""

import json
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, Final, NamedTuple

_OPENING: Final = re.compile(r'\{\s*"')
_MOST_OPENINGS: Final = 100  # Each may be read to the end of the text.
_DECODER: Final = json.JSONDecoder(strict=False)  # Models put line breaks in strings.


class Prompt(NamedTuple):
    """`turns` are the user's and the model's by turns, the user's first and last. The server enforces a `schema`."""

    instructions: str
    turns: Sequence[str]
    schema: dict[str, Any] | None = None
    seed: int | None = None


class Reply(NamedTuple):
    text: str
    is_cut_off: bool = False


def json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost objects in `text`, whatever prose or fences are around them. None, if it has over 100 openings."""
    openings = [match.start() for match in islice(_OPENING.finditer(text), _MOST_OPENINGS + 1)]
    if len(openings) > _MOST_OPENINGS:
        return []
    found, end = [], 0
    for start in openings:
        if start >= end:
            try:
                value, end = _DECODER.raw_decode(text, start)
            except (ValueError, RecursionError):
                continue
            found.append(value)
    return found
