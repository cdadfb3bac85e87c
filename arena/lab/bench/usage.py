"""What an entrant's choices took, in time, tokens and money, and how many of them it did not make itself."""

from array import array

import numpy as np
from msgspec import Struct

from arena.lab.bench.results import Side
from arena_protocol.accounts import Decision


class Reported(Struct):
    """The sums of an agent's own account of its decisions. Costs are in US dollars.

    `cost` is `None` if any decision that called a model was `unpriced`; `known_cost` is that of the rest. The
    `presumed_` figures are for calls whose usage the provider never gave, and are in no other figure.
    """

    decisions: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    known_cost: float = 0.0
    unpriced: int = 0
    presumed_tokens: int = 0
    presumed_cost: float = 0.0
    median_seconds: float | None = None
    p95_seconds: float | None = None


class Usage(Struct, frozen=True):
    """The runner measured all but `reported`, which is `None` for an agent that gives no account."""

    id: str
    choices: int
    by_clock: int
    fallbacks: int
    seconds_per_choice: float | None
    reported: Reported | None


class Meter:
    def __init__(self) -> None:
        self._choices = self._by_clock = self._fallbacks = 0
        self._seconds = 0.0
        self._reported = Reported()
        self._latencies = array("d")

    def add(self, side: Side) -> None:
        self._choices += side.choices
        self._by_clock += side.by_clock
        self._fallbacks += side.fallbacks
        self._seconds += side.seconds
        for decision in side.decisions:
            self._add_decision(decision)

    def usage(self, id: str) -> Usage:
        reported = self._reported
        reported.cost = None if reported.unpriced else reported.known_cost
        if self._latencies:
            reported.median_seconds, reported.p95_seconds = map(float, np.quantile(self._latencies, (0.5, 0.95)))
        latency = self._seconds / self._choices if self._choices and self._seconds else None
        counts = self._choices, self._by_clock, self._fallbacks
        return Usage(id, *counts, latency, reported if reported.decisions else None)

    def _add_decision(self, decision: Decision) -> None:
        reported = self._reported
        reported.decisions += 1
        reported.input_tokens += decision.input_tokens
        reported.output_tokens += decision.output_tokens
        reported.presumed_tokens += decision.presumed_tokens
        reported.presumed_cost += decision.presumed_cost
        if decision.cost is not None:
            reported.known_cost += decision.cost
        elif decision.by == "model" or decision.input_tokens or decision.output_tokens or decision.presumed_tokens:
            reported.unpriced += 1
        if decision.by != "reflex":
            self._latencies.append(decision.seconds)
