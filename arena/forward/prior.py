"""The prior over teams: the generator's, or else a format's library teams, teams built to win, and any legal team."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import Final

from arena.dealing.random_battle import random_battle
from arena.engine.catalog import ITEMS
from arena.engine.formats import FORMATS, Format
from arena.engine.records import ITEMS as ITEM_RECORDS
from arena.engine.records import SPECIES
from arena.engine.teams.allowed import species_pool
from arena.engine.teams.builtin import library
from arena.forward.dealt import Dealt
from arena.forward.notes import Facts
from arena.forward.styles import Arbitrary, Known, Lottery, Style
from arena.forward.trained import Trained

_LIBRARY_ODDS: Final = 0.4  # shared among its teams
_TRAINED_ODDS: Final = 0.4
_ARBITRARY_ODDS: Final = 0.2
_ALIKE: Final = 0.9  # the odds that both teams of a battle were made in the same way


@lru_cache(maxsize=16)
def styles(rules: Format) -> list[Style]:
    """The last is one that no team is ruled out of."""
    teams = list(library(rules.id).values()) if rules.id in FORMATS else []
    sets = [sheet for team in teams for sheet in team.sets]
    pool = list(species_pool(rules).values())
    items = ["", *[id for id in ITEMS if id and _is_for_anyone(id) and id not in rules.banned_items]]
    held = Counter([sheet.item for sheet in sets])
    strong = Lottery({id: (sum(SPECIES[id].base_stats) / 500) ** 6 for id in pool})
    liked = Lottery({id: 0.08 + held[id] for id in items})
    trained = Trained(_TRAINED_ODDS, rules, strong, liked, sets)
    if rules.generated:
        return [Dealt(random_battle(rules.id), trained)]
    known: list[Style] = [Known(_LIBRARY_ODDS / len(teams), rules.level, team.sets) for team in teams]
    any_species, any_item = Lottery(dict.fromkeys(pool, 1.0)), Lottery(dict.fromkeys(items, 1.0))
    return [*known, trained, Arbitrary(_ARBITRARY_ODDS, rules, any_species, any_item, trained)]


def _is_for_anyone(item: str) -> bool:
    return ITEM_RECORDS[item].special and not ITEM_RECORDS[item].users


def odds_given(own: list[Facts], rules: Format) -> list[float]:
    """For each of `styles`, once the seat has seen its own team. Which library team that is says nothing."""
    every = styles(rules)
    fits = [style.odds * prod([style.odds_of(facts) for facts in own]) for style in every]
    fit_of_library = sum([fit for style, fit in zip(every, fits, strict=True) if isinstance(style, Known)])
    alike = [
        fit_of_library * style.odds / _LIBRARY_ODDS if isinstance(style, Known) else fit
        for style, fit in zip(every, fits, strict=True)
    ]
    return [_ALIKE * fit / sum(fits) + (1 - _ALIKE) * style.odds for style, fit in zip(every, alike, strict=True)]
