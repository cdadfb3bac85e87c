"""The process that holds one seat's agent, for one game after another. `OwnSeat` is the runner's end of it."""

import asyncio
import time
from typing import Final

from msgspec import Struct, json
from msgspec.structs import replace

from arena.lab.bench.job import Seated
from arena.lab.bench.results import Cause, Fault
from arena.lab.bench.traits import traits_of
from arena.lab.game import FAULTS, outcome
from arena.lab.runs.child import Parent
from arena.lab.runs.stamp import digest
from arena.lab.table import cause_of, trace_of
from arena.roster import TRIES, choice_frame, describe_error, describe_illegal, is_answer, load_agent
from arena_protocol import RESIGN, Agent, HarnessError, Request
from arena_protocol.accounts import Decision
from arena_protocol.frames import Choice, End, Resign


class Load(Struct, tag=True):
    seat: Seated
    seed: int


class Ask(Struct, tag=True):
    request: Request


class Finish(Struct, tag=True):
    end: End | None


Order = Load | Ask | Finish


class Reply(Struct):
    """`decisions` are those since the last reply."""

    answer: Choice | Resign | None = None
    fault: Fault | None = None
    seconds: float = 0.0
    decisions: list[Decision] = []


_ORDERS: Final[json.Decoder[Order]] = json.Decoder(Order)


def occasion(order: Order) -> str:
    if isinstance(order, Ask):
        return f"on turn {order.request.turn}"
    return "while loading" if isinstance(order, Load) else "in finish()"


class _Keeper:
    def __init__(self, loop: asyncio.Runner) -> None:
        self._loop = loop
        self._entrant = ""
        self._agent: Agent | None = None
        self._told = 0

    def obey(self, order: Order) -> Reply:
        began, decisions = time.perf_counter(), []
        try:
            try:
                answer = self._answer(order)
            finally:
                # Through JSON, so that what cannot be stored or read back is the agent's own error.
                made = list(self._agent.decisions)[self._told :] if self._agent else []
                decisions = json.decode(json.encode(made), type=list[Decision])
        except FAULTS as error:
            message = describe_error(self._entrant, error, occasion(order))
            answer = self._fault(cause_of(error), message, trace_of(error))
        self._told += len(decisions)
        frame, fault = (None, answer) if isinstance(answer, Fault) else (answer, None)
        return Reply(frame, fault, time.perf_counter() - began, decisions)

    def _answer(self, order: Order) -> Choice | Resign | Fault | None:
        if isinstance(order, Load):
            self._entrant, self._agent, self._told = order.seat.entrant.id, None, 0
            self._agent = load_agent(order.seat.spec, order.seed)
            if digest(traits_of(order.seat.entrant, self._agent).settings.identity) != order.seat.identity:
                raise HarnessError("Its code or settings changed during the run.")
        elif self._agent is not None:
            if isinstance(order, Ask):
                return self._choose(self._agent, order.request)
            outcome(self._agent.finish(order.end), self._loop)
        return None

    def _choose(self, agent: Agent, request: Request) -> Choice | Resign | Fault:
        for events in (request.events, *([] for _ in range(TRIES - 1))):
            answer = outcome(agent.choose(replace(request, legal=list(request.legal), events=events)), self._loop)
            if is_answer(answer, request.legal):
                return Resign() if answer == RESIGN else choice_frame(request, answer)
        return self._fault("illegal", describe_illegal(self._entrant, request, answer))

    def _fault(self, cause: Cause, *texts: str) -> Fault:
        return Fault(cause, self._entrant, *(text.encode(errors="replace").decode() for text in texts))


if __name__ == "__main__":
    runner = Parent()
    with asyncio.Runner() as event_loop:
        keeper = _Keeper(event_loop)
        while line := runner.receive():
            runner.send(json.encode(keeper.obey(_ORDERS.decode(line))))
