"""A position as the referee holds it: one engine state that fits, and the ways in which the truth may differ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import product
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena.engine.teams.problems import either
from arena.referee.rulebook import HIDDEN
from arena.referee.rulings import CANNOT_ADJUDICATE, Ruling

Change = Callable[[State, Pokemon], object]
Figures = TypeVar("Figures", bound=tuple[float, ...])


class Doubt(NamedTuple):
    """Something unknown of one active Pokémon, with a change for each thing that it could be, by name or by ""."""

    side: int
    subject: str
    options: list[tuple[str, Change]]


@dataclass
class Board:
    """`side` is whom the question is for. `abilities` are the doubts that are tried in every combination."""

    state: State
    side: int
    abilities: list[Doubt] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    open_movesets: tuple[int, ...] = ()  # the sides whose active Pokémon may know more moves
    open_tera_types: tuple[int, ...] = ()  # and those whose Tera type is not known

    @property
    def user(self) -> Pokemon:
        return self.state.active(self.side)

    @property
    def foe(self) -> Pokemon:
        return self.state.active(1 - self.side)

    def title(self, side: int) -> str:
        mon = self.state.active(side)
        is_namesake = mon.build.name == self.state.foe(mon).build.name
        return f"{mon.seat}'s {mon.build.name}" if is_namesake else mon.build.name

    def with_each_ability(self) -> Iterator[State]:
        for changes in product(*([(it.side, change) for _, change in it.options] for it in self.abilities)):
            yield reduce(lambda state, step: changed(state, *step), changes, self.state)


def changed(state: State, side: int, change: Change) -> State:
    state = state.copy()
    change(state, state.active(side))
    state.refresh()
    return state


class Survey(Generic[Figures]):
    """What `measure` finds over all that is hidden, and whether `judge` says the same of it all.

    For each pair of abilities, the other doubts are tried one after another, each on the states that have so far made
    some figure least or greatest. So a measure holds every figure that brings its claim nearer to holding or failing.
    """

    def __init__(self, board: Board, measure: Callable[[State], Figures], judge: Callable[[Figures], object]) -> None:
        self._board, self._measure, self._judge = board, measure, judge
        self.found: list[Figures] = []
        self._deciding: dict[str, str] = {}
        self._moving: dict[str, None] = {}
        starts = [(measure(state), state) for state in board.with_each_ability()]
        for doubt in board.abilities:
            names = either([name for name, _ in doubt.options])
            for _, change in doubt.options:
                self._note(doubt, names, starts[0][0], measure(changed(starts[0][1], doubt.side, change)))
        for start in starts:
            self.found += [figures for figures, _ in reduce(self._widen, board.doubts, [start])]
        self.example = starts[0][1]
        self.plain_answers = {judge(figures) for figures, _ in starts}  # with no doubt tried but the abilities
        self.answers = set(map(judge, self.found))

    def _widen(self, edge: list[tuple[Figures, State]], doubt: Doubt) -> list[tuple[Figures, State]]:
        tried = dict(edge)
        for before, state in edge:
            for name, change in doubt.options:
                variant = changed(state, doubt.side, change)
                figures = self._measure(variant)
                if figures != before:
                    self._note(doubt, name and f"such as {name}", before, figures)
                    tried.setdefault(figures, variant)
        columns = range(len(edge[0][0]))
        extremes = [pick(tried, key=itemgetter(at)) for at in columns for pick in (min, max)]
        return [(figures, tried[figures]) for figures in dict.fromkeys(extremes)]

    def _note(self, doubt: Doubt, name: str, before: Figures, after: Figures) -> None:
        subject = f"{self._board.title(doubt.side)}'s {doubt.subject}"
        if before != after:
            self._moving[subject] = None
        if self._judge(before) != self._judge(after):
            self._deciding.setdefault(subject, f"{subject} ({name})" if name else subject)

    @property
    def is_exact(self) -> bool:
        return len(set(self.found)) == 1

    def refusal(self, known: str = "", **facts: object) -> Ruling | None:
        """The ruling to give if something hidden changes the answer."""
        if len(self.answers) == 1:
            return None
        unknown = list(self._deciding.values() or self._moving) or ["the two abilities"]
        rationale = f"It turns on what the position does not show: {'; '.join(unknown)}. {known}".strip()
        return Ruling(CANNOT_ADJUDICATE, (HIDDEN,), rationale, {**facts, "turns_on": unknown})
