"""Figures that the harness works out for the model: unasked, or as a tool's answer."""

from typing import Final

from arena.analysis.damage import damage_range
from arena.analysis.matchups import moves_first
from arena.replay.choices import find_choice
from arena_agents.llm.answers import ToolCall
from arena_agents.text.dex import look_up
from arena_protocol import Request, View

_ROUNDING: Final = 0.01  # A view gives the foe's HP in whole percent.


def estimates(request: Request) -> list[str]:
    """A line for each legal move."""
    view = request.view
    order = {True: "you move first", False: "you move second", None: "either may move first"}
    return [
        f"{choice}: {_damage(view, choice)}; {order[moves_first(view, choice)]}."
        for choice in request.legal
        if choice.startswith("move ")
    ]


def run_tool(call: ToolCall, request: Request) -> str:
    if call.tool == "dex":
        return look_up(call.about, request.view.format)
    choice = find_choice(call.about, request)
    if choice is None or not choice.startswith("move "):
        return f"{call.about!r} is not one of your legal moves."
    return f"{choice}: {_damage(request.view, choice)}."


def _damage(view: View, choice: str) -> str:
    least, most = damage_range(view, choice)
    if not most:
        return "no direct damage expected"
    if least >= view.foe.active.hp_fraction - _ROUNDING:
        return "knocks the opponent out if it hits"
    return f"deals {least:.0%} to {most:.0%} of full HP, and the opponent has {view.foe.active.hp_fraction:.0%} left"
