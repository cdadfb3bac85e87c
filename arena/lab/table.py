"""One game with no server: what each seat is asked, and what comes of its answers. It calls no agent."""

import traceback
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from arena.engine import Team, legal, parse_choice, resolve, start, view, view_events
from arena.engine.formats import Format
from arena.replay.record import Chooser
from arena.roster import EXPLAINED, TRIES, describe_error, describe_illegal, is_answer
from arena_protocol import RESIGN, SEATS, BudgetError, Event, Fallback, HarnessError, Request, Seat, Winner
from arena_protocol.frames import End, Names
from arena_protocol.names import clean_name

Cause = Literal["resigned", "raised", "illegal", "timeout", "budget"]

_clean_name: Final = lru_cache(clean_name)


class Deal(NamedTuple):
    """All of a game that the agents do not decide. `teams` is by seat."""

    format: str
    teams: tuple[Team, Team]
    seed: int


class Choices(Struct, frozen=True, array_like=True, gc=False):
    """One step's choices and who made them, by seat. `None` is for a seat that did not act."""

    choices: tuple[str | None, str | None]
    choosers: tuple[Chooser | None, Chooser | None]


class Stop(Struct, frozen=True, omit_defaults=True):
    """What the agent in `seat` did, other than choose. `trace` is the traceback, if it raised."""

    cause: Cause
    seat: Seat
    message: str
    trace: str = ""


class Table:
    """While `offer` is true, put each seat's entry in `requests` to its agent until that entry is `None`.

    The sides in `untold` read only views, so their requests are spared the cost of events. `rules` stand in for
    a format that this process does not know.
    """

    def __init__(
        self, deal: Deal, names: Sequence[str], untold: Sequence[int] = (), rules: Format | None = None
    ) -> None:
        self.state, events = start(rules or deal.format, deal.teams[0], deal.teams[1], deal.seed)
        self.names = Names(_clean_name(names[0]) or "Player 1", _clean_name(names[1]) or "Player 2")
        self.requests: list[Request | None] = [None, None]
        self.steps: list[Choices] = []
        self.stops: list[Stop] = []
        self.seconds = [0.0, 0.0]
        self._untold = untold
        self._unseen: list[list[Event]] = [events, events]
        self._legal: list[list[str]] = [[], []]
        self._answers: list[str | None] = [None, None]
        self._tries = [0, 0]

    @property
    def winner(self) -> Winner | None:
        """A game that an agent's fault cut short has none. Two resignations at once are a draw."""
        if not self.stops:
            return self.state.winner
        if any(stop.cause != "resigned" for stop in self.stops):
            return None
        return "draw" if len(self.stops) == 2 else "p2" if self.stops[0].seat == "p1" else "p1"

    def offer(self) -> bool:
        """Settle the step that was answered, and ask for the next. False once the game is over."""
        if self.stops:
            return False
        if self._answers != [None, None]:
            self._settle()
        state = self.state
        if state.winner is not None:
            return False
        for side in (0, 1):
            if options := [choice.text for choice in legal(state, side)]:
                events = [] if side in self._untold else view_events(self._unseen[side], side)
                self._legal[side], self._unseen[side], self._tries[side] = options, [], 0
                self.requests[side] = Request(
                    len(self.steps) + 1, state.turn, options.copy(), view(state, side), events, self.names
                )
        return True

    def answer(self, side: int, request: Request, answer: object) -> None:
        """An illegal answer leaves the request standing, with no events, as the live client does."""
        self.requests[side] = None
        if not is_answer(answer, self._legal[side]):
            self._tries[side] += 1
            again = replace(request, legal=self._legal[side].copy(), events=[])
            if self._tries[side] < TRIES:
                self.requests[side] = again
            else:
                self.stop(side, "illegal", describe_illegal(self.name(side), again, answer))
        elif answer == RESIGN:
            self.stop(side, "resigned", f"{self.name(side)} resigned on turn {request.turn}.")
        else:
            self._answers[side] = answer

    def fail(self, side: int, error: BaseException, when: str = "") -> None:
        message = describe_error(self.name(side), error, when or f"on turn {self.state.turn}")
        self.stop(side, cause_of(error), message, trace_of(error))

    def stop(self, side: int, cause: Cause, message: str, trace: str = "") -> None:
        self.requests[side] = None
        self.stops.append(Stop(cause, SEATS[side], message, trace))

    def name(self, side: int) -> str:
        return self.names.p2 if side else self.names.p1

    def end(self, side: int) -> End | None:
        if (winner := self.winner) is None:
            return None
        reason, events = "resigned" if self.stops else "rules", view_events(self._unseen[side], side)
        return End(winner, reason, self.state.turn, self.names, view(self.state, side), events)

    def _settle(self) -> None:
        first, second = self._answers
        one, two = None if first is None else parse_choice(first), None if second is None else parse_choice(second)
        self.state, events = resolve(self.state, one, two)
        texts = (None if one is None else one.text, None if two is None else two.text)
        self.steps.append(Choices(texts, (_chooser(first), _chooser(second))))
        self._unseen = [self._unseen[0] + events, self._unseen[1] + events]
        self._answers = [None, None]


def cause_of(error: BaseException) -> Literal["raised", "timeout", "budget"]:
    is_late = isinstance(error, HarnessError) and isinstance(error, TimeoutError)
    return "budget" if isinstance(error, BudgetError) else "timeout" if is_late else "raised"


def trace_of(error: BaseException) -> str:
    return "" if isinstance(error, EXPLAINED) else "".join(traceback.format_exception(error))


def _chooser(answer: str | None) -> Chooser | None:
    return None if answer is None else "fallback" if isinstance(answer, Fallback) else "agent"
