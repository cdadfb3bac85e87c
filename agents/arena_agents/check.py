"""Puts an agent through games that reach the requests which bots most often get wrong."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from arena.engine import parse_team
from arena.lab.game import Played, play_game
from arena.lab.pairs import Series, library_teams, random_teams
from arena.lab.table import Deal
from arena.roster import ask, finish, is_answer
from arena_agents.command import Command
from arena_protocol import RESIGN, Agent, Fallback, Request
from arena_protocol.frames import Clock, End

FORCED_SWITCH: Final = "a forced switch"
PIVOT: Final = "a switch after a pivot move"
LOCKED: Final = "a locked move"
STRUGGLE: Final = "Struggle"

_WATCHDOG_SECONDS: Final = 10  # for a program's own time-out to speak first, since it can say more
_IDLER: Final = "Slowbro\nAbility: Own Tempo\n- Amnesia"
# The turns, the agent's team and its foe's. Each of the agent's moves leads to the situation.
_DRILLS: Final = {
    FORCED_SWITCH: (
        4,
        "Magikarp\nAbility: Swift Swim\n- Splash\n\nGoldeen\nAbility: Swift Swim\n- Peck",
        "Zapdos\nAbility: Pressure\n- Thunderbolt",
    ),
    PIVOT: (4, "Mew\nAbility: Synchronize\n- U-turn\n\nJolteon\nAbility: Volt Absorb\n- Volt Switch", _IDLER),
    LOCKED: (3, "Dragonite\nAbility: Inner Focus\n- Outrage\n- Fly\n- Giga Impact", _IDLER),
    STRUGGLE: (9, "Mew\nAbility: Synchronize\n- Rain Dance", _IDLER),
}
SITUATIONS: Final = tuple(_DRILLS)


class Trial(NamedTuple):
    """A game with the agent at `side`. Its foe resigns after `turns`."""

    title: str
    deal: Deal
    side: int
    turns: int


class Findings:
    """`problems` fail the check, with any `trace`. `differences` are the trials that did not repeat."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.differences: list[str] = []
        self.trace = ""
        self.situations: Counter[str] = Counter()
        self.seconds: list[float] = []


def trials(games: int, seed: int) -> Iterator[Trial]:
    for number, (goal, (turns, *pastes)) in enumerate(_DRILLS.items()):
        side = number % 2
        teams = [parse_team(paste) for paste in pastes]
        yield Trial(f"the drill for {goal}", Deal("kanto", (teams[side], teams[1 - side]), seed), side, turns)
    for number in range(games):
        deal, _ = Series(random_teams if number % 2 else library_teams, seed).deal(number)
        yield Trial(f"game {number + 1}", deal, (number + 1) // 2 % 2, 100)


async def check(
    make_agent: Callable[[int], Agent],
    games: int = 2,
    seconds: float = 10,
    seed: int = 0,
    on_trial: Callable[[str], None] | None = None,
) -> Findings:
    """Play the drills and `games` whole games, each twice. It ends at the first game with a problem."""
    findings = Findings()
    for trial in trials(games, seed):
        if on_trial is not None:
            on_trial(trial.title)
        steps = []
        for _ in range(2):
            steps.append((await _play(trial, make_agent(seed), findings, seconds)).steps)
            if findings.problems:
                return findings
        if steps[0] != steps[1]:
            findings.differences.append(trial.title)
    return findings


def situation(request: Request) -> str | None:
    active = request.view.me.active
    if all(choice.startswith("switch") for choice in request.legal):
        return FORCED_SWITCH if active.fainted else PIVOT
    if "move struggle" in request.legal:
        return STRUGGLE
    return LOCKED if len(request.legal) == 1 and sum(bool(move.pp) for move in active.moves) > 1 else None


async def _play(trial: Trial, agent: Agent, findings: Findings, seconds: float) -> Played:
    limit = seconds
    if isinstance(agent, Command):
        agent.timeout, limit = min(agent.timeout, seconds), seconds + _WATCHDOG_SECONDS
    watched = _Watched(agent, findings, seconds)
    agents = (watched, _Sparring(trial))
    played = await play_game(trial.deal, agents[::-1] if trial.side else agents, choice_seconds=limit)
    problems = [fault.message for fault in played.faults] or watched.slips[:1]
    findings.trace = "".join(fault.trace for fault in played.faults)
    findings.problems += [f"In {trial.title}: {problem}" for problem in problems]
    return played


class _Watched(Agent):
    """Stands in for the agent, to see each try, which a result does not keep."""

    def __init__(self, agent: Agent, findings: Findings, seconds: float) -> None:
        self.name = agent.name
        self.slips: list[str] = []
        self._agent = agent
        self._findings = findings
        self._clock = Clock(seconds, 0)

    async def choose(self, request: Request) -> str:
        facing, legal, began = situation(request), list(request.legal), time.perf_counter()
        answer = await ask(self._agent, replace(request, clock=self._clock))
        self._findings.seconds.append(time.perf_counter() - began)
        slip = f"On turn {request.turn}, {self.name}"
        last = next((it for it in self._agent.decisions[-1:] if it.request == request.id), None)
        if not is_answer(answer, legal):
            self.slips.append(f"{slip} answered {answer!r:.80}; the legal choices are: {', '.join(legal)}.")
        elif isinstance(answer, Fallback):
            self.slips.append(f"{slip} had no answer of its own, and fell back.")
        elif isinstance(self._agent, Command) and last is not None and last.retries:
            self.slips.append(f"{slip} wrote {last.replies[0][:80]!r}, which is no legal answer.")
        elif facing:
            self._findings.situations[facing] += 1
        return answer

    async def finish(self, end: End | None) -> None:
        await finish(self._agent, end)


class _Sparring(Agent):
    def __init__(self, trial: Trial) -> None:
        super().__init__(trial.deal.seed)
        self._last_turn = trial.turns

    def choose(self, request: Request) -> str:
        return RESIGN if request.turn > self._last_turn else self.rng.choice(request.legal)
