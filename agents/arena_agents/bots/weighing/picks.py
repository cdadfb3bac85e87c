"""Scores for picking a Pokémon that may meet any of the foe's team: a lead at team preview, or one to revive."""

from typing import Final

from mypy_extensions import i64

from arena.analysis.trials import EVEN
from arena.engine import marks
from arena.engine.choices import legal
from arena.engine.move import FOE_SIDE, Choice
from arena.engine.state import State
from arena.engine.switching import revive, run_entries, switch
from arena.engine.turn import resolve
from arena_agents.bots.weighing.assets import team_assets
from arena_agents.bots.weighing.race import Race, share

_EARLY_HAZARD: Final = 0.25  # A hazard is worth most when it is laid first.


def score_lead(state: State, side: i64, choice: Choice) -> float:
    """Its mean race against each lead that the foe could pick."""
    state.luck = EVEN
    total, replies = 0.0, legal(state, 1 - side)
    for reply in replies:
        after = resolve(state, reply, choice)[0] if side else resolve(state, choice, reply)[0]
        total += Race(after, side).value(1.0, 1.0, False) + team_assets(after, side)
    moves = state.team_of(state.active(side))[choice.slot].body.moves
    return total / len(replies) + (_EARLY_HAZARD if any(move.aim == FOE_SIDE for move in moves) else 0.0)


def score_revival(state: State, side: i64, choice: Choice) -> float:
    """Its race against the foe on the field, which is the one best known."""
    after = state.copy()
    after.luck = EVEN
    revive(after, after.active(side), choice.slot)
    switch(after, after.active(side), choice.slot, False)
    run_entries(after)
    mine, foe = after.active(side), after.active(1 - side)
    if not mine.hp or foe.marked(marks.FAINTED):
        return share(mine)
    return share(mine) + Race(after, side).value(share(mine), share(foe), False)
