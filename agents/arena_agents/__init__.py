"""Write a bot and connect it: subclass `Agent`, and pass it to `play` or name it to `arena-agent`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena_agents.client import AgentError as AgentError
    from arena_agents.client import PlayError as PlayError
    from arena_agents.client import RefusedError as RefusedError
    from arena_agents.client import play as play
    from arena_protocol import Agent as Agent
    from arena_protocol import Request as Request
    from arena_protocol import View as View

# Each name is imported on first use, so that `arena-agent --help` loads neither the engine nor the network.
_HOMES = {
    "arena_protocol": ("Agent", "Request", "View"),
    "arena_agents.client": ("AgentError", "PlayError", "RefusedError", "play"),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
