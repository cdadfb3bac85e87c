"""What passes between the arena and an agent: frames, views and events."""

from arena_protocol.agent import RESIGN, Agent, BudgetError, Fallback, HarnessError
from arena_protocol.events import Event
from arena_protocol.frames import Request
from arena_protocol.views import SEATS, ConditionView, MoveView, PokemonView, Seat, SideView, View, Winner

__all__ = [
    "RESIGN",
    "SEATS",
    "Agent",
    "BudgetError",
    "ConditionView",
    "Event",
    "Fallback",
    "HarnessError",
    "MoveView",
    "PokemonView",
    "Request",
    "Seat",
    "SideView",
    "View",
    "Winner",
]
