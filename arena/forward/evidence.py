"""How well a guess at the foe's sets explains one step, found by playing the step again with the real rules.

No item or ability is named here. Leftovers that did not heal, a Choice Scarf that did not move first and a Choice Band
that did not hit so hard all show as events that differ from those that were seen.
"""

from functools import lru_cache
from math import exp
from random import Random
from typing import Final, final

from mypy_extensions import i64

from arena.engine.battle_setup import Setup
from arena.engine.body import Build
from arena.engine.choices import legal, parse_choice
from arena.engine.formats import Format
from arena.engine.move import SWITCHES, Choice, tera_choice_of
from arena.engine.state import State
from arena.engine.team import Team
from arena.engine.turn import resolve
from arena.forward.notes import entering_index
from arena.forward.sketch import Sketch
from arena_protocol.events import (
    CouldNotMove,
    Damaged,
    Event,
    Fainted,
    Healed,
    MoveUsed,
    Revived,
    Switched,
    Terastallized,
)
from arena_protocol.views import SideView, View

_DOUBT: Final = 0.002  # the odds left to a guess that explains nothing, since the sketch may be at fault
_ROLL_NOISE: Final = 0.07  # the standard deviation of the ratio of two damage rolls
_ROUNDING_NOISE: Final = 0.008  # of full HP
DICE_COUNT: Final = 1024


@lru_cache(maxsize=16)
def spare_dice(rules: Format) -> list[Setup]:
    """Set-ups without teams, for states that are thrown away and need only new dice."""
    return [Setup(rules, (Team(()), Team(())), seed) for seed in range(DICE_COUNT)]


@final
class Witness:
    """A foe's team and the luck with which the step went as it was seen to."""

    def __init__(self, builds: list[Build], luck: int) -> None:
        self.builds = builds
        self.luck = luck


@final
class Episode:
    """From one request to the next. `after` is the view at its end."""

    def __init__(self, before: Sketch, events: list[Event], after: View, rules: Format) -> None:
        self.before = before
        self.events = events
        self.witnesses: list[Witness] = []
        self.foe_slots = [before.view.foe.active_index]  # of those that took part
        self._choices: list[list[Choice | None]] = [[], []]  # `None` for a move that was never seen
        self._teras = [False, False]
        self._dice = spare_dice(rules)
        last_entries = {event.side: event for event in events if isinstance(event, Switched)}
        for event in events:
            if isinstance(event, (Fainted, Terastallized, Switched, Revived, MoveUsed, CouldNotMove)):
                side: i64 = 1 if event.side == "p2" else 0
                if isinstance(event, Fainted):
                    self._note_unseen_move(side)
                elif isinstance(event, Terastallized):
                    self._teras[side] = True
                elif isinstance(event, (Switched, Revived)):
                    is_last = event is last_entries.get(event.side)
                    self._read_switch(event, side, after.p2 if side else after.p1, is_last)
                elif event.move and not event.cause.startswith(("move:", "ability:")):
                    self._choices[side].append(parse_choice(f"move {event.move}"))

    def _note_unseen_move(self, side: i64) -> None:
        """So that the replacement of one that fell before it moved is not taken for its choice of the turn."""
        if not self._choices[side] and self.before.legal[0].move is not None:
            self._choices[side].append(None)

    def _read_switch(self, event: Switched | Revived, side: i64, seen: SideView, is_last: bool) -> None:
        truly = event.truly if isinstance(event, Switched) else ""
        slot = entering_index(seen, truly or event.pokemon, is_last)
        if slot < 0:
            return
        if isinstance(event, Switched) and side != self.before.side and slot not in self.foe_slots:
            self.foe_slots.append(slot)
        if isinstance(event, Revived) or not event.dragged:
            self._choices[side].append(SWITCHES[slot])

    def foe_choice(self) -> Choice | None:
        """Its first, if that was seen."""
        choices = self._choices[1 - self.before.side]
        return choices[0] if choices else None

    def opening(self, rng: Random) -> State:
        """The position before it, as the first witness has it."""
        return self.before.fill(self.witnesses[0].builds, self._dice[0], rng)

    def try_luck(self, builds: list[Build], luck: int, rng: Random) -> None:
        if self._replay(builds, luck, rng) >= 0:
            self.witnesses.append(Witness(builds, luck))

    def odds(self, slot: int, build: Build, rng: Random) -> float:
        """Of what was seen, if this slot has that build, up to a factor that is the same for all builds."""
        if not self.witnesses:
            return 1.0
        total = 0.0
        for witness in self.witnesses:
            builds = witness.builds.copy()
            builds[slot] = build
            if (error := self._replay(builds, witness.luck, rng)) >= 0:
                total += exp(-error / 2)
        return _DOUBT + total / len(self.witnesses)

    def _replay(self, builds: list[Build], luck: int, rng: Random) -> float:
        """The sum of the squared errors in damage, in standard deviations; negative if anything else differs."""
        state = self.before.fill(builds, self._dice[luck], rng)
        if not self.before.fits(state):
            return -1.0
        shares = [_share(state.p1.hp, state.p1.max_hp), _share(state.p2.hp, state.p2.max_hp)]
        first, second = self._choices[0].copy(), self._choices[1].copy()
        if (pending := state.active(1 - self.before.side)).will_move():
            pending.queued = _take(second if pending.side else first, pending.body.choices, luck)
        events: list[Event] = []
        while len(events) < len(self.events) and state.winner is None:
            state, told = resolve(state, self._next(state, 0, first, luck), self._next(state, 1, second, luck))
            events += told
            if legal(state, self.before.side):
                break
        return _error(self.events, events, shares)

    def _next(self, state: State, side: i64, seen: list[Choice | None], luck: int) -> Choice | None:
        options = legal(state, side)
        if not options:
            return None
        choice = _take(seen, options, luck)
        if self._teras[side] and choice.move is not None and tera_choice_of(choice.move) in options:
            return tera_choice_of(choice.move)
        return choice


def _take(seen: list[Choice | None], options: list[Choice], luck: int) -> Choice:
    """The next choice that was seen, if it is on offer, and else any move."""
    if seen and (seen[0] is None or seen[0] in options) and (choice := seen.pop(0)) is not None:
        return choice
    moves = [choice for choice in options if choice.move is not None and not choice.tera] or options
    return moves[luck % len(moves)]


def _share(hp: i64, max_hp: i64) -> float:
    return float(hp) / float(max_hp)


def _error(seen: list[Event], played: list[Event], shares: list[float]) -> float:
    if len(seen) != len(played):
        return -1.0
    error, seen_shares, played_shares = 0.0, shares, shares.copy()
    for index in range(len(seen)):
        real, trial = seen[index], played[index]
        if type(real) is not type(trial):
            return -1.0
        if isinstance(real, (Damaged, Healed, Switched)) and isinstance(trial, (Damaged, Healed, Switched)):
            if real.side != trial.side or real.pokemon != trial.pokemon:
                return -1.0
            if not isinstance(real, Switched) and not isinstance(trial, Switched) and real.cause != trial.cause:
                return -1.0
            side = 1 if real.side == "p2" else 0
            real_share, trial_share = _share(real.hp, real.max_hp), _share(trial.hp, trial.max_hp)
            if isinstance(real, Switched) or (isinstance(real, Damaged) and not real.cause):
                real_loss, trial_loss = seen_shares[side] - real_share, played_shares[side] - trial_share
                rolled = 0.0 if isinstance(real, Switched) else _ROLL_NOISE * max(real_loss, trial_loss)
                gap = real_share - trial_share if isinstance(real, Switched) else real_loss - trial_loss
                error += (gap / (rolled + _ROUNDING_NOISE)) ** 2
            seen_shares[side], played_shares[side] = real_share, trial_share
        elif real != trial:
            return -1.0
    return error
