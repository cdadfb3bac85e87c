"""The rules, as pure functions of a state.

state, events = start("kanto", parse_team(paste), parse_team(paste), seed=7)
state, events = resolve(state, legal(state, 0)[0], legal(state, 1)[0])
mine = view(state, 0)
"""

from typing import Final

from arena.engine import turn as _turn
from arena.engine.battle_setup import Setup
from arena.engine.catalog import is_implemented
from arena.engine.choices import IllegalChoiceError, legal, parse_choice
from arena.engine.encoding import (
    CorruptStateError,
    decode,
    decode_events,
    decode_position,
    decode_setup,
    encode,
    encode_events,
    encode_position,
    encode_setup,
)
from arena.engine.fog import EVERYTHING, SPECTATOR, view, view_events
from arena.engine.move import Choice
from arena.engine.state import State
from arena.engine.team import Team, UnplayableTeamError
from arena.engine.teams import TeamError, parse_team
from arena.engine.turn import fix_luck, resolve, start

# Rises whenever the same teams, seed and choices could give other states or events.
RULES_VERSION: Final = 2
COMPILED: Final = not _turn.__file__.endswith(".py")

__all__ = [
    "COMPILED", "EVERYTHING", "RULES_VERSION", "SPECTATOR",
    "Choice", "CorruptStateError", "IllegalChoiceError", "Setup", "State", "Team", "TeamError", "UnplayableTeamError",
    "decode", "decode_events", "decode_position", "decode_setup",
    "encode", "encode_events", "encode_position", "encode_setup",
    "fix_luck", "is_implemented", "legal", "parse_choice", "parse_team", "resolve", "start", "view", "view_events",
]  # fmt: skip
