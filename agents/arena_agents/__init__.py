"""Write a bot and connect it: subclass `Agent`, and pass it to `play` or name it to `arena-agent`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.analysis.certainty import dead_choice as dead_choice
    from arena.analysis.damage import damage_range as damage_range
    from arena.analysis.damage import expected_damage as expected_damage
    from arena.analysis.matchups import moves_first as moves_first
    from arena.analysis.matchups import type_matchup as type_matchup
    from arena.forward.belief import Belief as Belief
    from arena.remote.errors import RefusedError as RefusedError
    from arena.remote.line import Patience as Patience
    from arena_agents.client import PlayError as PlayError
    from arena_agents.client import play as play
    from arena_agents.ladder import Game as Game
    from arena_agents.ladder import play_ladder as play_ladder
    from arena_agents.mind import AgentError as AgentError
    from arena_protocol import RESIGN as RESIGN
    from arena_protocol import Agent as Agent
    from arena_protocol import BudgetError as BudgetError
    from arena_protocol import Fallback as Fallback
    from arena_protocol import HarnessError as HarnessError
    from arena_protocol import Request as Request
    from arena_protocol import View as View
    from arena_protocol.accounts import Account as Account
    from arena_protocol.accounts import Decision as Decision
    from arena_protocol.accounts import Profile as Profile
    from arena_protocol.frames import End as End

# Each name is imported on first use, so that `arena-agent --help` loads neither the engine nor the network.
_HOMES = {
    "arena.analysis.certainty": ("dead_choice",),
    "arena.analysis.damage": ("damage_range", "expected_damage"),
    "arena.analysis.matchups": ("moves_first", "type_matchup"),
    "arena.forward.belief": ("Belief",),
    "arena_protocol": ("RESIGN", "Agent", "BudgetError", "Fallback", "HarnessError", "Request", "View"),
    "arena_protocol.accounts": ("Account", "Decision", "Profile"),
    "arena_protocol.frames": ("End",),
    "arena_agents.client": ("PlayError", "play"),
    "arena_agents.ladder": ("Game", "play_ladder"),
    "arena_agents.mind": ("AgentError",),
    "arena.remote.errors": ("RefusedError",),
    "arena.remote.line": ("Patience",),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
