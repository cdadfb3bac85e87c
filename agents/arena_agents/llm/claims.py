"""Checks what a model says of its choice against its view. A claim that the view cannot settle is not judged."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from arena.analysis.damage import damage_range
from arena.analysis.matchups import moves_first, type_matchup
from arena.engine.types import TYPES
from arena.replay.choices import TERA
from arena_agents.llm.answers import Answer
from arena_protocol import View

# The foe's stats are guessed, so a knockout is ruled out only where the hardest hit falls this far short.
_FAR_SHORT: Final = 0.5


class Verdict(NamedTuple):
    claim: str
    holds: bool
    truth: str


def check_claims(view: View, answer: Answer, is_immune: bool) -> Iterator[Verdict]:
    plain = answer.choice.removesuffix(TERA)
    move = next((move for move in view.me.active.moves if plain == f"move {move.id}"), None)
    if move is None:
        return
    claims, foe = answer.claims, view.foe.active
    if "first" in claims and (first := moves_first(view, answer.choice)) is not None:
        yield Verdict("first", claims["first"] == first, f"You would move {'first' if first else 'second'}.")
    if move.category == "Status":
        return
    if "multiplier" in claims and move.type in TYPES:
        chart = type_matchup(move.type, [name for name in foe.types if name in TYPES])
        holds = claims["multiplier"] == chart or (is_immune and claims["multiplier"] == 0)  # as by a Levitate
        yield Verdict("multiplier", holds, f"The chart gives x{chart:g} for {move.type} against {'/'.join(foe.types)}.")
    if "knockout" in claims:
        most = damage_range(view, answer.choice)[1]
        # Counter and Future Sight have no estimate.
        if is_immune or 0 < most < foe.hp_fraction * _FAR_SHORT:
            truth = f"It would deal at most about {most:.0%}, and the opponent has {foe.hp_fraction:.0%} left."
            yield Verdict("knockout", not claims["knockout"], truth)
