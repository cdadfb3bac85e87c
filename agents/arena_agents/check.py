"""Puts an agent through games that reach the requests which bots most often get wrong."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from arena.engine import parse_team
from arena.engine.census import census
from arena.engine.formats import get_format
from arena.lab.game import Played, play_game
from arena.lab.pairs import Series, library_teams, random_teams
from arena.lab.table import Deal
from arena.replay.choices import TERA, is_revival
from arena.roster import ask, finish, is_answer
from arena_agents.command import Command
from arena_protocol import RESIGN, Agent, Fallback, Request
from arena_protocol.frames import Clock, End

FORCED_SWITCH: Final = "a forced switch"
PIVOT: Final = "a switch after a pivot move"
LOCKED: Final = "a locked move"
STRUGGLE: Final = "Struggle"
REVIVAL: Final = "a choice of whom to revive"
PREVIEW: Final = "team preview"
MAY_TERA: Final = "an offer to terastallize"

_WATCHDOG_SECONDS: Final = 10  # for a program's own time-out to speak first, since it can say more
_IDLER: Final = "Slowbro\nAbility: Own Tempo\n- Amnesia"
_REVIVER: Final = "@ Focus Sash\nAbility: Natural Cure\nLevel: 1\n- Revival Blessing"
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
    REVIVAL: (5, f"Pawmot {_REVIVER}\n\nRabsca {_REVIVER}", "Gothitelle\nAbility: Shadow Tag\n- Psychic"),
}


class Trial(NamedTuple):
    """A game with the agent at `side`. Its foe resigns after `turns`."""

    title: str
    deal: Deal
    side: int
    turns: int


class Findings:
    """`problems` fail the check, with any `trace`. `differences` are the trials that did not repeat."""

    def __init__(self, format_id: str) -> None:
        self.expected = situations_of(format_id)
        self.problems: list[str] = []
        self.differences: list[str] = []
        self.trace = ""
        self.situations: Counter[str] = Counter()
        self.seconds: list[float] = []


def situations_of(format_id: str) -> list[str]:
    """Those that a game in the format can bring."""
    rules = get_format(format_id)
    revives = any(entry.id == "revivalblessing" for entry in census(format_id))
    further = {REVIVAL: revives, PREVIEW: rules.preview, MAY_TERA: rules.tera}
    return [FORCED_SWITCH, PIVOT, LOCKED, STRUGGLE, *(name for name, arises in further.items() if arises)]


def trials(games: int, seed: int, format_id: str) -> Iterator[Trial]:
    for number, goal in enumerate(goal for goal in situations_of(format_id) if goal in _DRILLS):
        side, (turns, *pastes) = number % 2, _DRILLS[goal]
        teams = [parse_team(paste) for paste in pastes]
        yield Trial(f"the drill for {goal}", Deal(format_id, (teams[side], teams[1 - side]), seed), side, turns)
    for number in range(games):
        deal, _ = Series(random_teams if number % 2 else library_teams, seed, format_id).deal(number)
        yield Trial(f"game {number + 1}", deal, (number + 1) // 2 % 2, 100)


async def check(
    make_agent: Callable[[int], Agent],
    games: int = 2,
    seconds: float = 10,
    seed: int = 0,
    on_trial: Callable[[str], None] | None = None,
    format_id: str = "kanto",
) -> Findings:
    """Play the drills and `games` whole games, each twice. It ends at the first game with a problem."""
    findings = Findings(format_id)
    for trial in trials(games, seed, format_id):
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
    if request.view.preview:
        return PREVIEW
    if is_revival(request):
        return REVIVAL
    if any(choice.endswith(TERA) for choice in request.legal):
        return MAY_TERA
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
