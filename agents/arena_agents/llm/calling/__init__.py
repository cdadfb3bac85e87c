"""Calls a language model, with time-outs, retries, a budget and accounts. Nothing here knows of battles.

caller = open_caller("openai:gpt-5", Settings(budget=5))
tally = caller.new_tally()
reply = await caller.call(Prompt("Answer in JSON.", ["Is Surf legal?"]), tally)
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from arena_agents.llm.calling.endpoint import find_endpoint
from arena_agents.llm.calling.errors import SetupError
from arena_agents.llm.calling.settings import Settings, checked

if TYPE_CHECKING:
    from arena_agents.llm.calling.caller import Caller


def open_caller(model: str, settings: Settings, run: Hashable = None) -> "Caller":
    """For `PROVIDER:MODEL`. All in the process with the same three arguments share a budget. Raises `SetupError`."""
    settings = checked(settings)
    endpoint = find_endpoint(model, settings.url, settings.key_env)
    try:
        from arena_agents.llm.calling.caller import Caller

        return Caller(endpoint, settings, run)
    except ImportError:
        raise SetupError("A language model needs the llm extra: pip install 'battle-arena[llm]'.") from None
