"""Types against types, and who moves first."""

from collections.abc import Iterable

from arena.analysis.guesses import HIGHEST, LOWEST
from arena.analysis.reconstruct import own_side, reconstruct
from arena.analysis.trials import EVEN, LUCKY, before_moving, chosen_move, goes_first
from arena.engine.catalog import STRUGGLE
from arena.engine.types import STELLAR, TYPES, Type, doublings, type_set
from arena_protocol.views import View


def type_matchup(attack: str, defender: str | Iterable[str]) -> float:
    """The type chart's multiplier: `type_matchup("Water", view.foe.active.types)`. Raises `ValueError`."""
    if attack.capitalize() == STELLAR.name:
        return 1.0
    names = [defender] if isinstance(defender, str) else defender
    attacking, defending = _type(attack), type_set(tuple([_type(name).name for name in names]))
    return 0.0 if defending & attacking.useless_against else 2.0 ** float(doublings(attacking, defending))


def moves_first(view: View, choice: str | None = None) -> bool | None:
    """Whether you act before a move of ordinary priority, with `choice` or else with such a move of your own.

    `None` if that turns on the foe's hidden EVs, IVs or nature, or on luck.
    """
    side = own_side(view)
    outcomes = set()
    for spread in (LOWEST, HIGHEST):
        state = reconstruct(view, spread)
        if choice is not None:
            state = before_moving(state, side, choice)
        move = STRUGGLE if choice is None else chosen_move(state, side, choice)
        if move is None:
            return True
        for luck in (LUCKY, EVEN):
            outcomes.add(goes_first(state, side, move, STRUGGLE, luck))
    return outcomes.pop() if len(outcomes) == 1 else None


def _type(name: str) -> Type:
    if name.capitalize() not in TYPES:
        raise ValueError(f"{name[:40]!r} is not a type. The types are: {', '.join(TYPES)}.")
    return TYPES[name.capitalize()]
