"""The TOML files that users write."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final

from arena.lab.runs.folder import RunError

MAX_CHARACTERS: Final = 1_000_000


def read_text(path: Path) -> str:
    """Raises `RunError`."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise RunError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise RunError(f"{path} is not UTF-8 text. Save it as plain text with the UTF-8 encoding.") from None
    if len(text) > MAX_CHARACTERS:
        raise RunError(f"{path} has over {MAX_CHARACTERS:,} characters.")
    return text


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `RunError`."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RunError(f"This is not TOML: {error}.{_toml_hint(text, str(error))}") from None


def guess(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {near!r}?" for near in difflib.get_close_matches(word.lower(), list(known), 1))


def _toml_hint(text: str, message: str) -> str:
    line = re.search(r"at line (\d+)", message)
    culprit = text.split("\n")[int(line[1]) - 1] if line else text
    if odd := re.search("[\u2018\u2019\u201c\u201d\u00a0\u200b\ufeff\x00]", culprit):
        name = unicodedata.name(odd[0], "null character").lower()
        return f" It has a {name}. Save it as UTF-8, with plain quotes and spaces."
    return ""
