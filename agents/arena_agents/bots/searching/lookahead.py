"""Expectimax: the searcher takes its best choice, and the foe and the dice are averaged over.

Two known ways to play worse with more depth are kept off. The foe is not taken to guess right every time: it plays the
policy's likely choices, by their odds. And a line never ends on a free replacement or half a turn, nor is it valued by
its last position alone, so a loss cannot be hidden by putting it off until just past the horizon.
"""

from typing import Final, final

from mypy_extensions import i64

from arena.analysis.trials import EVEN
from arena.engine import marks
from arena.engine.move import Choice
from arena.engine.state import State
from arena_agents.bots.searching.worlds import World, options

_FIRST_REPLIES: Final = 3
_LATER_REPLIES: Final = 2
_LATER_CHOICES: Final = 3
_UNLIKELY: Final = 0.15  # a later choice with less than this share of the likeliest one's odds is not tried
_FORESIGHT: Final = 0.6  # the weight of what follows a position, against the position's own value


@final
class Lookahead:
    def __init__(self, world: World, side: i64) -> None:
        self._world = world
        self._side = side

    def values(self, state: State, depth: i64, luck: i64) -> list[float]:
        """The searcher's chance of winning after each legal choice. All are tried on the same dice."""
        replies = self._likeliest(state, 1 - self._side, _FIRST_REPLIES)
        return [self._expect(state, choice, replies, depth, luck) for choice in options(state, self._side)]

    def _expect(
        self, state: State, choice: Choice, replies: list[tuple[Choice, float]], depth: i64, luck: i64
    ) -> float:
        total = weight = 0.0
        is_turn = not (state.p1.marks | state.p2.marks) & marks.LEAVING
        for reply, odds in replies:
            luck += 1
            after = self._step(state, choice, reply, luck)
            after.luck = EVEN  # With one sample of later dice, it would choose as if it knew them.
            total += odds * self._value(after, depth - 1 if is_turn else depth)
            weight += odds
        return total / weight

    def _step(self, state: State, choice: Choice, reply: Choice, luck: i64) -> State:
        if self._side:
            return self._world.step(state, reply, choice, luck)
        return self._world.step(state, choice, reply, luck)

    def _value(self, state: State, depth: i64) -> float:
        side = self._side
        while state.winner is None and (state.p1.marks | state.p2.marks) & marks.LEAVING:
            state = self._step(
                state, self._likeliest(state, side, 1)[0][0], self._likeliest(state, 1 - side, 1)[0][0], 0
            )
        now = 1 - self._world.value(state) if side else self._world.value(state)
        if not depth or state.winner is not None:
            return now
        replies, best = self._likeliest(state, 1 - side, _LATER_REPLIES), 0.0
        for choice, _ in self._likeliest(state, side, _LATER_CHOICES):
            value = self._expect(state, choice, replies, depth, 0)
            best = value if value > best else best
        return now + _FORESIGHT * (best - now)

    def _likeliest(self, state: State, side: i64, count: i64) -> list[tuple[Choice, float]]:
        choices = options(state, side)
        odds = self._world.odds(state, side, choices)
        picked: list[tuple[Choice, float]] = []
        while len(picked) < count:
            best: i64 = 0
            for index in range(i64(len(odds))):
                best = index if odds[index] > odds[best] else best
            if picked and odds[best] < _UNLIKELY * picked[0][1]:
                break
            picked.append((choices[best], odds[best]))
            odds[best] = 0.0
        return picked
