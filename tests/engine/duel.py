"""Short battles for mechanics tests."""

import re

from arena.engine import (
    EVERYTHING,
    Team,
    encode,
    fix_luck,
    legal,
    parse_choice,
    resolve,
    start,
    view,
)
from arena.engine.formats import Format
from arena.engine.records import to_id
from arena.engine.sheet import PokemonSet
from arena_protocol.events import Damaged, MoveUsed

P1, P2 = 0, 1
_SET = re.compile(r"([^\[@:(<]+)(?:\((\w)\) ?)?(?:<(\w+)> ?)?(?:\[(.*)\])? ?(?:@ (.*))?: (.*)")
WITH_TERA = Format("tera", level=50, sleep_clause=True, tera=True)
WITH_PREVIEW = Format("preview", level=50, preview=True)


def team(text):
    """Reads "Snorlax (M) <Ghost> [Thick Fat] @ Leftovers: Rest, Snore; Mew: Pound". No ability given is none."""
    sets = []
    for member in text.split("; "):
        species, gender, tera, ability, item, moves = _SET.fullmatch(member).groups("")
        moves = tuple(map(to_id, moves.split(",")))
        sets.append(PokemonSet(to_id(species), to_id(ability), moves, to_id(item), gender=gender, tera_type=tera))
    return Team(tuple(sets))


class Duel:
    """At the default luck, moves of 55% accuracy or more hit, and nothing of 50% or less happens."""

    def __init__(self, first, second, seed=0, luck=0.51, format="kanto"):
        self.luck = luck
        self.state, self.events = start(format, team(first), team(second), seed, luck)

    def play(self, first=None, second=None, *, luck=..., turns=1):
        """A choice is a move's name, a team-sheet number to switch to, or `None` for the first legal choice."""
        for _ in range(turns):
            before = fix_luck(self.state, self.luck if luck is ... else luck)
            frozen = encode(before)
            self.state, self.events = resolve(before, self._choice(P1, first), self._choice(P2, second))
            assert encode(before) == frozen
        return self

    def _choice(self, side, wanted):
        if wanted is None:
            return next(iter(legal(self.state, side)), None)
        if isinstance(wanted, int):
            return parse_choice(f"switch {wanted}")
        move, tera, _ = wanted.partition(" tera")
        return parse_choice(f"move {to_id(move)}{tera}")

    def side(self, side, viewer=EVERYTHING):
        seen = view(self.state, viewer)
        return (seen.p1, seen.p2)[side]

    @property
    def p1(self):
        return self.side(P1).active

    @property
    def p2(self):
        return self.side(P2).active

    @property
    def weather(self):
        return view(self.state, EVERYTHING).weather

    def lost(self, side):
        mon = self.side(side).active
        return mon.max_hp - mon.hp

    def legal(self, side):
        return [str(choice) for choice in legal(self.state, side)]

    def volatiles(self, side):
        return [condition.id for condition in self.side(side).active.volatiles]

    def conditions(self, side):
        return {condition.id: condition.count for condition in self.side(side).conditions}

    def told(self, kind):
        """The events of this kind in the last step."""
        return [event for event in self.events if isinstance(event, kind)]

    def movers(self):
        return [event.side for event in self.told(MoveUsed)]

    def causes_of_damage(self):
        return [event.cause for event in self.told(Damaged)]


duel = Duel


def damage(attacker, defender="Mew: Splash", **options):
    """What one turn costs the defender."""
    return duel(attacker, defender, **options).play().lost(P2)
