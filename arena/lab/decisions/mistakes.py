"""Provable mistakes: choices that the seat could tell would do nothing. `arena.analysis` defines them."""

from collections import Counter
from typing import Final

from msgspec import Struct

from arena import engine
from arena.analysis.certainty import CERTAIN, DOUBTFUL, UNLESS_SWITCH, dead_choice
from arena.analysis.dead import dead_kind, does_nothing
from arena.analysis.reconstruct import reconstruct
from arena.lab.decisions.futility import gains
from arena.lab.decisions.games import Game
from arena_protocol import Request

NAME: Final = "mistakes"


class DeadChoice(Struct, frozen=True, array_like=True):
    """`kind` and `certainty` are as in `dead_choice`. Only a certain one is a charge."""

    step: int
    turn: int
    side: int
    choice: str
    kind: str
    certainty: str


class Mistakes(Struct, frozen=True):
    """A game's part. By seat, `choices` counts the agent's own, and `opportunities` those with a dead move on offer."""

    dead: list[DeadChoice]
    choices: tuple[int, int]
    opportunities: tuple[dict[str, int], dict[str, int]]


def find_mistakes(game: Game) -> Mistakes:
    dead: list[DeadChoice] = []
    choices = [0, 0]
    opportunities: list[Counter[str]] = [Counter(), Counter()]
    for side in (0, 1):
        for request in game.requests(side):
            if not game.is_own_choice(side, request):
                continue
            choices[side] += 1
            state, choice = game.steps[request.id - 1].state, game.steps[request.id].choices[side]
            kinds = _dead_on_offer(state, side, request)
            # With nothing live to choose, or only at the price of its one Terastallization, nothing is a mistake.
            if not kinds or len(kinds) == sum(not it.tera for it in engine.legal(state, side)):
                continue
            opportunities[side].update(sorted(set(kinds.values())))
            if choice is not None and choice in kinds:
                certainty = _certainty(state, side, request, choice)
                dead.append(DeadChoice(request.id, request.turn, side, choice, kinds[choice], certainty))
    dead.sort(key=lambda it: (it.step, it.side))
    return Mistakes(dead, (choices[0], choices[1]), (dict(opportunities[0]), dict(opportunities[1])))


def _dead_on_offer(state: engine.State, side: int, request: Request) -> dict[str, str]:
    """The kind of each choice that is dead both in view and in truth. One that terastallizes does something."""
    plain = [it for it in engine.legal(state, side) if not it.tera]
    idle = [(it.text, it.move) for it in plain if it.move and does_nothing(state, side, it.move)]
    if not idle:
        return {}
    in_view = reconstruct(request.view)
    return {text: kind for text, move in idle if (kind := dead_kind(in_view, side, move))}


def _certainty(state: engine.State, side: int, request: Request, choice: str) -> str:
    """The seat's own, lowered if the true state shows that some reply would have given the choice a point."""
    dead = dead_choice(request.view, choice)
    if dead is None or dead.certainty == DOUBTFUL:
        return DOUBTFUL
    by_switch = {gain.by_switch for gain in gains(state, side, engine.parse_choice(choice))}
    return DOUBTFUL if False in by_switch else UNLESS_SWITCH if by_switch or dead.certainty != CERTAIN else CERTAIN
