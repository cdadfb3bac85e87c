"""Tree search for simultaneous moves.

At each node each side picks on its own, by PUCT with the policy as its prior. Each pair of choices leads to a sample
of outcomes that grows with its visits; at the root, each visit rolls new dice. Each sampled state has a tree. The
trees share the searcher's first choice, since it cannot tell them apart.
"""

from __future__ import annotations

from math import pow, sqrt
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine.move import Choice
from arena.engine.pokemon import Pokemon
from arena.engine.state import State
from arena_agents.bots.searching.fighters import larger
from arena_agents.bots.searching.worlds import Instinct, World, options

_MOST_NODES: Final = 200_000  # about 300 MB at worst; past it, new positions are valued but not kept
_MOST_DEPTH: Final = 60
_HP_BANDS: Final = 6  # outcomes whose HP falls in the same bands are taken for one
_CURIOSITY: Final = 0.35
_FIRST_EVENNESS: Final = 0.3  # the share of the searcher's prior that is spread evenly, so that each choice is tried
_LATER_EVENNESS: Final = 0.1
# A sampled foe knows the searcher's team and the real one does not, so it is held closer to the obvious choices.
_FOE_CURIOSITY: Final = 2.5
_FOE_SHARPNESS: Final = 2.5
_FOE_SWITCH_ODDS: Final = 0.25


@final
@mypyc_attr(acyclic=True)
class Arm:
    """One choice at one node. `total` is in its own side's chance of winning."""

    def __init__(self, choice: Choice, index: i64, prior: float) -> None:
        self.choice = choice
        self.index = index
        self.prior = prior
        self.visits = 0.0
        self.total = 0.0


@final
@mypyc_attr(acyclic=True)
class Hand:
    """One side's choices at one node."""

    def __init__(self, choices: list[Choice], priors: list[float], curiosity: float, evenness: float) -> None:
        floor = evenness / float(len(choices))
        self.arms: list[Arm] = []
        for index in range(i64(len(choices))):
            self.arms.append(Arm(choices[index], index, floor + (1 - evenness) * priors[index]))
        self.curiosity = curiosity
        self.visits = 0.0
        self.total = 0.0

    def pick(self, first_guess: float) -> Arm:
        best = self.arms[0]
        mean = (self.total + first_guess) / (self.visits + 1)
        # Where the game is nearly decided, values differ little, and so should the bonus for trying a choice.
        bonus = self.curiosity * sqrt((self.visits + 1) * (0.02 + larger(4 * mean * (1 - mean), 0.0)))
        highest = -2.0
        for arm in self.arms:
            urge = (arm.total + mean + bonus * arm.prior) / (arm.visits + 1)
            if urge > highest:
                best, highest = arm, urge
        return best

    def learn(self, arm: Arm, value: float) -> None:
        arm.visits += 1
        arm.total += value
        self.visits += 1
        self.total += value


@final
@mypyc_attr(acyclic=True)
class Fork:
    """The outcomes drawn for one pair of choices. One that was drawn twice is there twice."""

    def __init__(self) -> None:
        self.outcomes: list[Node] = []
        self.visits: i64 = 0


@final
@mypyc_attr(acyclic=True)
class Node:
    def __init__(self, state: State, value: float, mark: i64) -> None:
        self.state = state
        self.value = value
        self.mark = mark
        self.first: Hand | None = None
        self.second: Hand | None = None
        self.forks: list[Fork | None] = _NO_FORKS


_NO_FORKS: Final[list[Fork | None]] = []


@final
class Tree:
    def __init__(self, world: World, state: State) -> None:
        self.world = world
        self.root = Node(state, world.value(state), 0)
        self.visits = 1.0
        self.total = self.root.value


@final
class Forest:
    """`side` is the searcher's. Every state that is planted must give it the same legal choices.

    With `is_open`, as in self-play, nothing is hidden, and both sides are searched alike.
    """

    def __init__(self, side: i64, instinct: Instinct, luck: i64, is_open: bool = False) -> None:
        self._side = side
        self._instinct = instinct
        self._luck = luck
        self._nodes: i64 = 0
        self._turn: i64 = 0
        self._is_open = is_open
        self._planted: dict[object, Tree] = {}
        self._par = 0.5
        self._total = 0.0
        self.trees: list[Tree] = []

    def plant(self, state: State, key: object) -> None:
        """A state with the key of an earlier one adds to that tree's share of the work."""
        if key not in self._planted:
            tree = self._planted[key] = Tree(World(state, self._instinct), state)
            if self.trees and self._side:
                tree.root.second = self.hand(1)
            elif self.trees:
                tree.root.first = self.hand(0)
            self._open(tree.world, tree.root, _FIRST_EVENNESS)
        self.trees.append(self._planted[key])

    def hand(self, side: i64) -> Hand:
        """The first choices of this side, in the first tree."""
        root = self.trees[0].root
        hand = root.second if side else root.first
        assert hand is not None
        return hand

    def value(self) -> float:
        """The mean of all that it has found."""
        return self._total / float(self._turn)

    def grow(self, iterations: i64) -> None:
        if not self._turn:
            self._par = sum([tree.root.value for tree in self.trees]) / len(self.trees)
        for _ in range(iterations):
            self._turn += 1
            tree = self.trees[self._turn % len(self.trees)]
            # Samples differ far more than choices do, so a first choice is judged against the mean of its sample.
            handicap = tree.total / tree.visits - self._par
            value = self._visit(tree.world, tree.root, 0, handicap)
            tree.visits += 1
            tree.total += value
            self._total += value

    def _open(self, world: World, node: Node, evenness: float) -> None:
        first = node.first or self._deal(world, node.state, 0, evenness)
        second = node.second or self._deal(world, node.state, 1, evenness)
        node.first, node.second = first, second
        node.forks = [None] * (len(first.arms) * len(second.arms))

    def _deal(self, world: World, state: State, side: i64, evenness: float) -> Hand:
        choices = options(state, side)
        odds = world.odds(state, side, choices)
        if side == self._side or self._is_open:
            return Hand(choices, odds, _CURIOSITY, evenness)
        total = 0.0
        for index in range(i64(len(odds))):
            odds[index] = pow(odds[index], _FOE_SHARPNESS) * (_FOE_SWITCH_ODDS if choices[index].move is None else 1.0)
            total += odds[index]
        return Hand(choices, [weight / total for weight in odds], _FOE_CURIOSITY, 0.0)

    def _visit(self, world: World, node: Node, depth: i64, handicap: float = 0.0) -> float:
        if node.state.winner is not None or depth == _MOST_DEPTH:
            return node.value
        if node.forks is _NO_FORKS:
            self._open(world, node, _LATER_EVENNESS)
        first, second = node.first, node.second
        assert first is not None and second is not None
        one, two = first.pick(node.value - handicap), second.pick(1 - node.value + handicap)
        place = one.index * len(second.arms) + two.index
        fork = node.forks[place]
        if fork is None:
            fork = node.forks[place] = Fork()
        fork.visits += 1
        drawn: i64 = len(fork.outcomes)
        if not depth or drawn * drawn < fork.visits:
            value = self._draw(world, node.state, one.choice, two.choice, fork, depth)
        else:
            value = self._visit(world, fork.outcomes[fork.visits % drawn], depth + 1)
        first.learn(one, value - handicap)
        second.learn(two, 1 - value + handicap)
        return value

    def _draw(self, world: World, state: State, first: Choice, second: Choice, fork: Fork, depth: i64) -> float:
        self._luck = (self._luck * 48271 + 11) % 2147483647
        after = world.step(state, first, second, self._luck)
        mark = (_mark(after.p1) * 1000003 + _mark(after.p2)) % 2147483647
        for known in fork.outcomes:
            if known.mark == mark:
                if depth:
                    fork.outcomes.append(known)
                return self._visit(world, known, depth + 1)
        value = world.value(after)
        if self._nodes < _MOST_NODES:
            self._nodes += 1
            fork.outcomes.append(Node(after, value, mark))
        return value


def _mark(mon: Pokemon) -> i64:
    """The same for outcomes that differ only by a damage roll."""
    band = (mon.hp * _HP_BANDS + mon.max_hp - 1) // mon.max_hp
    mark = ((band * 8 + mon.slot) * 128 + mon.options) * 16 + len(mon.volatiles.entries)
    return ((mark * 8 + mon.status_count) * 31 + mon.status.hooks % 1021 + mon.stages % 65521 * 1021) % 2147483647
