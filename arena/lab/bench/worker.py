"""The process that loads agents and plays games, one at a time. `Watchdog` is the runner's end of it.

The seats are asked in turn, and the sign says whose code is running, so that a hang or a crash has one culprit.
"""

import asyncio
import inspect
import time
import traceback
from collections.abc import Awaitable
from typing import Final, Literal

from msgspec import Raw, Struct, json

from arena.lab.bench.config import Entrant
from arena.lab.bench.job import Job
from arena.lab.bench.results import Fault, Game, Outcome, state_digest
from arena.lab.bench.traits import Traits, traits_of
from arena.lab.game import play_out
from arena.lab.runs.child import Parent
from arena.lab.runs.folder import RunError
from arena.lab.runs.stamp import digest
from arena.lab.table import Table
from arena.roster import UnknownAgentError, describe_error, load_agent
from arena_protocol import SEATS, Agent, BudgetError, Request
from arena_protocol.accounts import Decision, Profile
from arena_protocol.frames import End

# A sign is one of these plus the side, or 0 while our own code runs.
LOADING, CHOOSING, FINISHING = 2, 4, 6


class Examine(Struct, tag=True):
    entrant: Entrant


class Play(Struct, tag=True):
    """A side that is `rationed` asks before each choice."""

    job: Job
    rationed: tuple[bool, bool]


class Asking(Struct, tag=True):
    """The runner answers with a refusal, or with ""."""

    side: int


class Decided(Struct, tag=True):
    side: int
    turn: int
    decisions: list[Decision]


class Done(Struct, tag=True):
    """`value` is the JSON of what `kind` names. A refusal's is a string."""

    kind: Literal["traits", "game", "attempt", "refusal"]
    value: Raw


_ORDERS: Final[json.Decoder[Examine | Play]] = json.Decoder(Examine | Play)

_checked: Final[set[str]] = set()  # identities whose code cannot change any more in this process


class _Watched(Agent):
    """Its `choose` is plain even for an async agent, and then returns an awaitable."""

    def __init__(self, agent: Agent, side: int, is_rationed: bool, parent: Parent) -> None:
        self.decisions: list[Decision] = []
        self.waited = 0.0
        self._agent = agent
        self._side = side
        self._is_rationed = is_rationed
        self._parent = parent
        self._turn = 0

    def choose(self, request: Request) -> str | Awaitable[str]:
        self._turn = request.turn
        if self._is_rationed:
            self._wait_for_budget()
        self._parent.show(CHOOSING + self._side)
        try:
            answer = self._agent.choose(request)
        except (Exception, SystemExit):  # Anything else ends the process, and the sign must then still name it.
            self._account()
            raise
        if not isinstance(answer, str) and inspect.isawaitable(answer):
            return self._awaited(answer)
        self._account()
        return answer

    def finish(self, end: End | None) -> Awaitable[None] | None:
        self._parent.show(FINISHING + self._side)
        return self._agent.finish(end)

    def profile(self) -> Profile:
        return Profile("")  # The job has the one that is recorded.

    def _wait_for_budget(self) -> None:
        began = time.perf_counter()
        self._parent.send(json.encode(Asking(self._side)))
        refusal = json.decode(self._parent.receive(), type=str)
        self.waited += time.perf_counter() - began
        if refusal:
            raise BudgetError(refusal)

    def _account(self) -> None:
        """Tell the runner at once what has been spent, in case this game never ends."""
        if len(self._agent.decisions) > len(self.decisions) or self._is_rationed:
            # Through JSON, so that what cannot be stored or read back is the agent's own error.
            new = json.decode(json.encode(list(self._agent.decisions)[len(self.decisions) :]), type=list[Decision])
            self.decisions += new
            self._parent.send(json.encode(Decided(self._side, self._turn, new)))
        self._parent.show(0)

    async def _awaited(self, answer: Awaitable[str]) -> str:
        try:
            choice = await answer
        except (Exception, SystemExit, asyncio.CancelledError):
            self._account()
            raise
        self._account()
        return choice


def _examine(entrant: Entrant, parent: Parent) -> Traits:
    parent.show(LOADING)
    try:
        traits = traits_of(entrant, load_agent(entrant.agent, 0))
        return json.decode(json.encode(traits), type=Traits)
    except UnknownAgentError as error:
        raise RunError(f"The entrant {entrant.id!r} cannot be loaded. {error}") from None
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise RunError(
            describe_error(entrant.id, error, f"while loading, at {place.filename}:{place.lineno}")
        ) from None


def _play(order: Play, parent: Parent) -> Outcome:
    job, began = order.job, time.time()
    deal = job.deal  # First, so that an agent finds a user's format as it loads.
    agents: list[_Watched] = []
    for side, seat in enumerate(job.seats):
        parent.show(LOADING + side)
        try:
            agent = load_agent(seat.spec, job.seeds.agents[side])
            traits = None if seat.identity in _checked else traits_of(seat.entrant, agent)
        except (Exception, SystemExit) as error:
            message, trace = describe_error(seat.entrant.id, error, "while loading"), traceback.format_exc()
            return job.attempt(began, [Fault("raised", seat.entrant.id, _storable(message), _storable(trace))])
        if traits is not None and digest(traits.settings.identity) != seat.identity:
            raise RunError(f"The code or settings of {seat.entrant.id!r} changed during the run, so it has stopped.")
        if traits is not None and not traits.is_slow:  # A program is read afresh for each game.
            _checked.add(seat.identity)
        agents.append(_Watched(agent, side, order.rationed[side], parent))
    parent.show(0)
    table = Table(deal, job.at.entrants)
    played = play_out(table, agents)
    parent.show(0)
    seconds = [taken - agent.waited for taken, agent in zip(played.seconds, agents, strict=True)]
    sides = job.sides(played.steps, seconds, played.decisions)
    faults = [
        Fault(stop.cause, job.at.entrants[SEATS.index(stop.seat)], _storable(stop.message), _storable(stop.trace))
        for stop in played.stops
        if stop.cause != "resigned"
    ]
    if played.winner is None:
        return job.attempt(began, faults, sides, played.turn)
    reason, final = "resigned" if table.state.winner is None else "rules", state_digest(table.state)
    return job.game(
        began, sides, played.steps, winner=played.winner, reason=reason, turn=played.turn, final=final, faults=faults
    )


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _done(order: Examine | Play, parent: Parent) -> Done:
    try:
        if isinstance(order, Examine):
            return Done("traits", Raw(json.encode(_examine(order.entrant, parent))))
        outcome = _play(order, parent)
        return Done("game" if isinstance(outcome, Game) else "attempt", Raw(json.encode(outcome)))
    except RunError as error:
        return Done("refusal", Raw(json.encode(_storable(str(error)))))


if __name__ == "__main__":
    runner = Parent()
    while line := runner.receive():
        runner.send(json.encode(_done(_ORDERS.decode(line), runner)))
        runner.show(0)
