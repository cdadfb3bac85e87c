"""Version 0 of the environments. The number rises with any change to observations, actions, rewards or rules."""

from typing import Any

from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import parallel_to_aec  # type: ignore[import-untyped]

from arena_agents.rl.actions import (
    ACTIONS,
    FIRST_SWITCH,
    FIRST_TERA,
    FULL_ACTIONS,
    OTHER,
    IllegalActionError,
    choices_by_action,
)
from arena_agents.rl.layout import FEATURES, FULL_FEATURES, FULL_SIZE, ID_COLUMNS, IDS, SIZE, sections
from arena_agents.rl.observation import Observation, observe
from arena_agents.rl.parallel import ParallelBattleEnv
from arena_agents.rl.policy import PolicyAgent
from arena_agents.rl.single import BattleEnv

__all__ = [
    "ACTIONS",
    "FEATURES",
    "FIRST_SWITCH",
    "FIRST_TERA",
    "FULL_ACTIONS",
    "FULL_FEATURES",
    "FULL_SIZE",
    "IDS",
    "ID_COLUMNS",
    "OTHER",
    "SIZE",
    "BattleEnv",
    "IllegalActionError",
    "Observation",
    "PolicyAgent",
    "choices_by_action",
    "env",
    "observe",
    "parallel_env",
    "sections",
]  # fmt: skip

parallel_env = ParallelBattleEnv


def env(**options: Any) -> AECEnv:
    """`parallel_env` for trainers that take one agent at a time. The second does not see what the first chose."""
    return parallel_to_aec(parallel_env(**options))
