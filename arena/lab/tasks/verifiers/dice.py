"""Every way in which the dice can fall in one step.

Fixed luck gives all rolls the same value, so it never shows one side's miss together with the other's critical hit.
Here each roll is set apart from the others. A roll is a hash of the seed and of a counter that the state keeps for
each seat and purpose, so a seed and counters can be sought under which each roll falls as wanted.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from arena.engine import Choice, Setup, State, dice, encode_events, encode_position, fix_luck, resolve
from arena.lab.tasks.verifiers.verifier import VerifierError
from arena_protocol.events import Event

Die = tuple[int, int]  # a seat and a purpose
Face = tuple[float, float]  # a range within 0 to 1
Throw = dict[Die, tuple[Face, ...]]  # how each die falls, each time that it is rolled
Outcome = tuple[State, list[Event]]
_Found = dict[bytes, Outcome]

_COUNTER_BITS: Final = 5
_COUNTS: Final = 1 << _COUNTER_BITS
_MOST_SEEDS: Final = 50_000


def _slices(count: int) -> list[Face]:
    return [(index / count, (index + 1) / count) for index in range(count)]


_FINE: Final = _slices(32)  # No outcome of a roll is so rare that it holds none of these whole.
_HAPPENS: Final = _FINE[0]
DOES_NOT_HAPPEN: Final = _FINE[-1]
_EITHER_WAY: Final = [_HAPPENS, DOES_NOT_HAPPEN]
_FACES: Final = {
    dice.TO_HIT: [_HAPPENS, (0.99, 1.0)],
    dice.CRITICAL: _EITHER_WAY,
    dice.DAMAGE: _slices(16),
    dice.SECONDARY: _EITHER_WAY,
    dice.STATUS_CHECK: _EITHER_WAY,
    dice.VOLATILE_CHECK: _EITHER_WAY,
    dice.ACTION_TIE: _slices(2),
    dice.EFFECT_TIE: _slices(2),
}


def outcomes(
    state: State, first: Choice | None, second: Choice | None, held: Mapping[int, Face] | None = None
) -> list[Outcome]:
    """Each distinct result of the step. Rolls for the purposes in `held` fall only on that face.

    Raises `VerifierError` where one die is rolled too often in the step, as by a move that hits five times.
    """
    return list(_Step(state, first, second, held or {}).explore({}, 0).values())


def extremes(state: State, first: Choice | None, second: Choice | None) -> list[Outcome]:
    """Two of the outcomes, found at once: every roll at its lowest, and every roll at its highest."""
    return [resolve(fix_luck(state, luck), first, second) for luck in (0.0, 0.999)]


class _Step:
    def __init__(self, state: State, first: Choice | None, second: Choice | None, held: Mapping[int, Face]) -> None:
        self._state = state
        self._choices = first, second
        self._faces = _FACES | {purpose: [face] for purpose, face in held.items()}

    def explore(self, throw: Throw, seed: int) -> _Found:
        """All results that agree with `throw`, which no seed below this one can give."""
        seed, counters = _load(throw, self._state.turn, seed)
        die = self._loose_die(throw, seed, counters)
        if die is None:
            after, events = self._play(seed, counters)
            after.setup, after.rolls1, after.rolls2 = self._state.setup, 0, 0
            return {encode_position(after) + encode_events(events): (after, events)}

        def falling_on(face: Face) -> _Found:
            return self.explore(throw | {die: (*throw.get(die, ()), face)}, seed)

        faces = self._faces.get(die[1], _FINE)
        found = falling_on(faces[0])
        if len(faces) > 1:
            last = falling_on(faces[-1])
            # Damage falls as its roll rises, so where both ends agree, as on a sure knockout, the rest do too.
            if die[1] != dice.DAMAGE or last.keys() != found.keys():
                for face in faces[1:-1]:
                    found |= falling_on(face)
            found |= last
        return found

    def _loose_die(self, throw: Throw, seed: int, counters: list[int]) -> Die | None:
        """One that the step rolls more often than `throw` provides for. Damage comes last, to be spared most often."""
        after, _ = self._play(seed, counters, last_turn=True)
        for purpose in sorted(range(dice.GENDER), key=lambda purpose: purpose == dice.DAMAGE):
            for seat, rolls in enumerate((after.rolls1, after.rolls2)):
                shift = _COUNTER_BITS * purpose
                if ((rolls >> shift) - (counters[seat] >> shift)) % _COUNTS > len(throw.get((seat, purpose), ())):
                    return seat, purpose
        return None

    def _play(self, seed: int, counters: list[int], last_turn: bool = False) -> Outcome:
        state = fix_luck(self._state, None)
        state.setup = Setup(state.setup.format, state.setup.teams, seed)
        if last_turn:  # The next turn would clear the counters.
            state.setup.turn_limit = 0
        state.rolls1, state.rolls2 = counters
        return resolve(state, *self._choices)


def _load(throw: Throw, turn: int, least_seed: int) -> tuple[int, list[int]]:
    """The first seed that can give this throw, and each seat's counters."""
    for seed in range(least_seed, _MOST_SEEDS):
        counters = [0, 0]
        for (seat, purpose), faces in throw.items():
            count = _counter(seed, turn, seat, purpose, faces)
            if count is None:
                break
            counters[seat] |= count << (_COUNTER_BITS * purpose)
        else:
            return seed, counters
    raise VerifierError("One turn rolls too many dice to try them all, as a move that hits several times does.")


@lru_cache(1 << 16)
def _counter(seed: int, turn: int, seat: int, purpose: int, faces: tuple[Face, ...]) -> int | None:
    rolls = _rolls(seed, turn, seat, purpose)
    low, high = faces[0]
    for count, roll in enumerate(rolls):
        if low <= roll < high and all(a <= rolls[(count + at) % _COUNTS] < b for at, (a, b) in enumerate(faces)):
            return count
    return None


@lru_cache(1 << 13)
def _rolls(seed: int, turn: int, seat: int, purpose: int) -> list[float]:
    keyed = dice.Dice(seed)
    return [keyed.roll(turn, seat, purpose, count) / (1 << 32) for count in range(_COUNTS)]
