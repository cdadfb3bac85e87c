"""What users ask for, and the calls that meet each need."""

from importlib import resources
from typing import Any, Literal

from msgspec import Struct, toml

from arena.engine.records import to_id

Group = Literal["play", "look-up", "ruling", "control"]


class Need(Struct, frozen=True, forbid_unknown_fields=True):
    """`calls` has, for each tool that meets it, the arguments that it settles. A control has none."""

    id: str
    group: Group
    text: str
    calls: dict[str, dict[str, Any]] = {}


class Needs(Struct, frozen=True, forbid_unknown_fields=True):
    version: int
    needs: list[Need]


def load_needs() -> Needs:
    """They go round the tools, so that the first few are a spread, and the same however many are taken."""
    written = toml.decode((resources.files(__package__) / "needs.toml").read_bytes(), type=Needs)
    return Needs(written.version, sorted(written.needs, key=lambda need: int(need.id.rpartition("-")[2])))


def matches(given: object, wanted: object) -> bool:
    """`wanted` is written as the head of `needs.toml` says."""
    match wanted:
        case {"any": list(options)}:
            return any(matches(given, option) for option in options)
        case {"copy": str(text)}:
            return isinstance(given, str) and _lines(given) == _lines(text)
        case {"absent": True}:
            return given is None
        case {"has": list(names)}:
            return isinstance(given, str) and all(to_id(name) in to_id(given) for name in names)
        case str():
            return isinstance(given, str) and to_id(given) == to_id(wanted)
    return given == wanted


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]
