"""What if: a stored battle played on from one of its turns, with other choices, agents or dice."""

from collections import deque
from collections.abc import Awaitable, Sequence
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from arena import engine
from arena.lab.game import play_out
from arena.lab.table import Choices, Deal, Table
from arena.replay.choices import choice_name, find_choice
from arena.replay.playback import PlaybackError, find_turn
from arena.replay.record import Fork, Record, Step
from arena.replay.stepping import on_its_dice, play_step
from arena.replay.verify import verify
from arena.roster import UnknownAgentError, describe_error, load_agent, seatable_agents
from arena_protocol import SEATS, Agent, Event, HarnessError, Request
from arena_protocol.frames import End, Names, Verified

STAND_IN: Final = "heuristic"


class ForkError(ValueError):
    """The battle cannot be played on as asked. The message is for the user."""


class Change(NamedTuple):
    """For one seat: its next `choices`, as typed, and the spec of the `agent` that plays on after them."""

    choices: Sequence[str] = ()
    agent: str | None = None


def fork_battle(
    record: Record,
    turn: int,
    changes: tuple[Change, Change] = (Change(), Change()),
    seed: int | None = None,
    players: Sequence[str] | None = None,
) -> Record:
    """The whole battle as it goes with those changes from `turn` on, and with a `seed`, on other dice.

    A seat with no change repeats its stored choices until the battle differs from the stored one. Then it is played by
    its spec in `players`, or by its name, if that is a bot that costs nothing; else by `STAND_IN`. With no change and
    no seed, both play so from `turn`. Raises `ForkError`.
    """
    first = _first_step(record, turn)
    setup = engine.decode_setup(record.setup)
    dice = record.fork.dice if record.fork else {}
    if seed is not None:
        dice = {since: it for since, it in dice.items() if since < turn} | {turn: seed}
    is_changed = seed is not None or any(change.choices or change.agent for change in changes)
    known = record.fork.agents if record.fork else record.names
    specs = [it.agent or _free_bot(spec) for it, spec in zip(changes, players or (known.p1, known.p2), strict=True)]
    rng = Random(f"fork {setup.seed if seed is None else seed}")
    agents = [_load(spec, rng.getrandbits(63)) for spec in specs]
    fork = Fork(record.id, turn, Names(agents[0].name, agents[1].name), dice)
    table = _ForkedTable(Deal(record.format, setup.teams, setup.seed), record, fork)
    seats = [
        _Seat(table, side, agent, first, change.choices, repeats=is_changed and not (change.choices or change.agent))
        for side, (agent, change) in enumerate(zip(agents, changes, strict=True))
    ]
    played = play_out(table, seats)
    if played.winner is None:
        raise ForkError(next((it.refusal for it in seats if it.refusal), "") or _explain(table))
    steps = record.steps[:first] + _steps_from(record, fork, played.steps, first)
    reason = "rules" if table.state.winner else "resigned"
    return replace(
        record, id=f"{record.id}-fork-{turn}", steps=steps, winner=played.winner, reason=reason,
        verified=Verified(), detail=None, fork=fork,
    )  # fmt: skip


def _first_step(record: Record, turn: int) -> int:
    """The number of the step that the choices of `turn` decide. Team preview is turn 0."""
    if record.secrecy:
        raise ForkError(f"{record.secrecy}, and a fork would reveal its dice and both teams.")
    verdict = verify(record)
    if verdict.outcome == "other rules":
        raise ForkError(f"This battle cannot be played on: it was {verdict.detail}.")
    if verdict.outcome == "failed":
        raise ForkError(f"This battle cannot be played on, as it does not verify: {verdict.detail}.")
    if not record.steps:
        raise ForkError("This battle ended before it began, so it has no turn to play on from.")
    opening = 0 if engine.decode_setup(record.setup).format.preview else 1
    if turn < opening:
        raise ForkError(f"This battle has no turn {turn}: its first is turn {opening}.")
    try:
        return 1 if turn == opening else find_turn(record, turn) + 1
    except PlaybackError as error:
        raise ForkError(str(error)) from None


def _free_bot(spec: str) -> str:
    """What a stored battle says must never run a program, import a module or spend money."""
    return spec if spec.partition(":")[0].strip() in seatable_agents() else STAND_IN


def _load(spec: str, seed: int) -> Agent:
    try:
        return load_agent(spec, seed)
    except UnknownAgentError as error:
        raise ForkError(str(error)) from None
    except Exception as error:
        raise ForkError(describe_error("The agent", error, "as it loaded")) from None


def _explain(table: Table) -> str:
    stop = next(stop for stop in table.stops if stop.cause != "resigned")
    return f"{stop.trace}The fork has no result. {stop.message}"


def _steps_from(record: Record, fork: Fork, played: list[Choices], first: int) -> list[Step]:
    """A table keeps only the choices."""
    state = engine.decode_position(engine.decode_setup(record.setup), record.steps[0].position)
    steps = []
    for step in played:
        state, events = play_step(state, step.choices, fork)
        steps.append(Step(step.choices, step.choosers, engine.encode_events(events), engine.encode_position(state)))
    return steps[first - 1 :]


class _ForkedTable(Table):
    """It plays from the first turn, so that each seat has the requests that it had."""

    def __init__(self, deal: Deal, record: Record, fork: Fork) -> None:
        super().__init__(deal, (record.names.p1, record.names.p2), rules=engine.decode_setup(record.setup).format)
        self._stored, self._fork = record.steps, fork
        self._is_as_stored = True

    def offer(self) -> bool:
        goes_on = super().offer()
        number = len(self.steps)
        self._is_as_stored = (
            self._is_as_stored
            and number + 1 < len(self._stored)
            and self._stored[number].position == engine.encode_position(self.state)
        )
        self.state = on_its_dice(self.state, self._fork)
        return goes_on

    def stored_choice(self, side: int) -> str | None:
        """`None` once the battle has left the stored one."""
        return self._stored[len(self.steps) + 1].choices[side] if self._is_as_stored else None

    def name(self, side: int) -> str:
        agents = self._fork.agents
        return f"{agents.p2 if side else agents.p1}, in seat {SEATS[side]},"


class _Seat(Agent):
    """Gives the choices that are settled already, and asks its agent for the rest.

    An agent that has `observe(request)` is shown each request that it does not answer. Any other finds their events
    in the first that it does, as it would after a lost connection.
    """

    def __init__(
        self, table: _ForkedTable, side: int, agent: Agent, first: int, typed: Sequence[str], *, repeats: bool
    ) -> None:
        self.refusal = ""
        self._table, self._side, self._agent = table, side, agent
        self._first, self._typed, self._repeats = first, deque(typed), repeats
        self._unseen: list[Event] = []

    def choose(self, request: Request) -> str | Awaitable[str]:
        if (settled := self._settled(request)) is None:
            events, self._unseen = self._unseen + request.events, []
            return self._agent.choose(replace(request, events=events))
        if observe := getattr(self._agent, "observe", None):
            observe(request)
        else:
            self._unseen += request.events
        return settled

    def finish(self, end: End | None) -> Awaitable[None] | None:
        return self._agent.finish(end and replace(end, events=self._unseen + end.events))

    def _settled(self, request: Request) -> str | None:
        if request.id < self._first or self._repeats:
            return self._table.stored_choice(self._side)
        if not self._typed:
            return None
        text, own = self._typed.popleft(), request.view.me
        if (choice := find_choice(text, request)) is None:
            legal = ", ".join(f"{it} ({choice_name(it, own, request.view.preview)})" for it in request.legal)
            self.refusal = f"{SEATS[self._side]} cannot choose {text[:40]!r} on turn {request.turn}. It has: {legal}."
            raise HarnessError(self.refusal)
        return choice
