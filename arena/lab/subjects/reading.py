"""The JSON in a reply."""

import json
import re
from itertools import islice
from typing import Any, Final

_OPENING: Final = re.compile(r'\{\s*"')
_MOST_OPENINGS: Final = 100  # Each may be read to the end of the text.
_DECODER: Final = json.JSONDecoder(strict=False)  # Models put line breaks in strings.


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


def is_bare_object(text: str) -> bool:
    """A reply cut off amid prose may hold only a draft. Under a schema, some models trail off in white space."""
    return text.lstrip().startswith("{") and text.rstrip().endswith("}")


def storable(value: object) -> Any:
    """JSON can carry half a surrogate pair, and a file cannot."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
