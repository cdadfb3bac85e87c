"""The options in an agent's spec."""

import re
from collections.abc import Mapping
from typing import Final

from arena.roster import installed_agents
from arena_protocol.accounts import Switch

_OPTION: Final = re.compile(r"[:,]\s*(\w+)\s*=([^,]*)")


def switch_text(value: Switch) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def options_of(spec: str) -> dict[str, str]:
    return {key: text.strip() for key, text in _OPTION.findall(spec)}


def with_options(spec: str, options: Mapping[str, Switch]) -> str:
    """They take the place of any that it has under the same keys."""
    if not options:
        return spec
    spec = _OPTION.sub(lambda found: found[0][0] if found[1] in options else found[0], spec)
    name = spec.partition(":")[0].strip()
    has_begun = spec.count(":") >= (1 if name in installed_agents() else 2)
    return spec + ("," if has_begun else ":") + ",".join(f"{key}={switch_text(it)}" for key, it in options.items())
