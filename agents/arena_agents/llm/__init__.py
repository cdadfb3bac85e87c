"""`llm:MODEL`: a language model as a player. `calling` is the part that knows nothing of battles."""

from arena_agents.llm.agent import LanguageModel

__all__ = ["LanguageModel"]
