"""Environments for reinforcement learning: `from arena_agents.rl import battle_v0`."""

from importlib.util import find_spec

from arena.roster import MissingExtraError

if not all(map(find_spec, ("gymnasium", "numpy", "pettingzoo"))):
    raise MissingExtraError("The RL environments need an extra: pip install 'battle-arena[rl]'")

import gymnasium

gymnasium.register("BattleArena-v0", "arena_agents.rl.single:BattleEnv")
