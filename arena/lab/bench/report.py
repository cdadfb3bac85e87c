"""A run's figures. `Report` is what `arena bench report --json` prints; `report_document` lays it out."""

from collections import Counter, defaultdict
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import astuple

from arena.lab.bench.ablation import Effect, effects
from arena.lab.bench.arms import Arm, arms_of, seeded
from arena.lab.bench.evidence import Applied, Evidence, Seed, SetAside
from arena.lab.bench.rates import Rate, rate_of
from arena.lab.bench.results import EarlyStop
from arena.lab.bench.usage import Usage
from arena.lab.bradley_terry import Meeting, Rating, bradley_terry
from arena.lab.runs.stamp import Stamp
from arena_protocol.accounts import Profile

REPORT_VERSION: Final = 1


class Standing(Rate, frozen=True):
    """`failures` counts the attempts that this entrant broke. `worst_case` is explained at `worst_case`."""

    id: str
    unfinished: int
    failures: int
    worst_case: Rate
    agent: str
    profile: Profile | None


class Matchup(Rate, frozen=True):
    id: str
    opponent: str


class TeamRate(Rate, frozen=True):
    id: str
    team: str


class Failure(Struct, frozen=True):
    """`entrant` is "" if no entrant was to blame. One `after_result` cost no game. `example` is the first message."""

    entrant: str
    cause: str
    after_result: bool
    count: int
    example: str


class Counts(Struct, frozen=True):
    """`surplus` games ended after an early stop. `repeats` ended in the very state in which another did."""

    planned: int
    counted: int
    unfinished: int
    missing: int
    excluded: int
    surplus: int
    repeats: int


class StampCount(Struct, frozen=True):
    stamp: Stamp
    games: int


class Report(Struct, frozen=True):
    """`outcomes` says who decided each result in it: the engine, and never an agent."""

    version: int
    path: str
    outcomes: Literal["measured"]
    stamp: Stamp
    warnings: list[str]
    games: Counts
    entrants: list[Standing]
    ratings: list[Rating]
    head_to_head: list[Matchup]
    teams: list[TeamRate]
    ablations: list[Effect]
    failures: list[Failure]
    usage: list[Usage]
    early_stops: list[EarlyStop]
    exclusions: list[Applied]
    set_aside: list[SetAside]
    stamps: list[StampCount]


def make_report(evidence: Evidence) -> Report:
    arms, run, results = arms_of(evidence), evidence.run, evidence.results
    standings = sorted(map(standing_of, arms.values()), key=lambda it: 1 if it.win_rate is None else -it.win_rate)
    ids = [it.id for it in standings]
    left = len(evidence.unfinished), len(evidence.missing)
    excluded, repeats = evidence.planned - len(results) - sum(left), len(results) - len({it.final for it in results})
    return Report(
        version=REPORT_VERSION,
        path=str(run.folder.path),
        outcomes="measured",
        stamp=evidence.stamp,
        warnings=list(evidence.warnings()),
        games=Counts(evidence.planned, len(results), *left, excluded, evidence.surplus, repeats),
        entrants=standings,
        ratings=bradley_terry([Meeting(it.at.p1, it.at.p2, it.scores[0], it.seed) for it in results]),
        head_to_head=[
            Matchup(*astuple(rate_of(seeded(scores))), id=id, opponent=opponent)  # type: ignore[misc]
            for id in ids
            for opponent in ids
            if (scores := arms[id].against.get(opponent))
        ],
        teams=[rate for id in ids for rate in _team_rates(arms[id])],
        ablations=list(effects(run.config.entrants, arms)),
        failures=_failures(evidence),
        usage=[evidence.meters[id].usage(id) for id in ids],
        early_stops=run.manifest.early_stops,
        exclusions=evidence.exclusions,
        set_aside=evidence.set_aside,
        stamps=[StampCount(*it) for it in evidence.stamps],
    )


def standing_of(arm: Arm) -> Standing:
    evidence = arm.evidence
    settings = evidence.run.manifest.settings.get(arm.id)
    return Standing(  # type: ignore[misc]
        *astuple(rate_of(arm.scores)),
        id=arm.id,
        unfinished=sum(arm.id in at.entrants for at in evidence.unfinished),
        failures=len(evidence.broken_by(arm.id)),
        worst_case=worst_case(arm),
        agent=evidence.run.config.entrant(arm.id).agent,
        profile=settings.profile if settings else None,
    )


def worst_case(arm: Arm) -> Rate:
    """Each unfinished game is a loss, and so is each that the entrant ever broke, however a later try ended."""
    evidence = arm.evidence
    scores = {(opponent, *key): score for opponent, games in arm.against.items() for key, score in games.items()}
    lost = {at for at in evidence.unfinished if arm.id in at.entrants}.union(evidence.broken_by(arm.id))
    for at in lost:
        seat = at.entrants.index(arm.id)
        scores[at.entrants[1 - seat], evidence.seed_of(at), seat] = 0.0
    return rate_of([(seed, score) for (_, seed, _), score in scores.items()])


def _team_rates(arm: Arm) -> list[TeamRate]:
    teams: dict[str, list[tuple[Seed, float]]] = defaultdict(list)
    for seed, score in arm.scores:
        teams[seed.team].append((seed, score))
    return [
        TeamRate(*astuple(rate_of(teams[team])), id=arm.id, team=team)  # type: ignore[misc]
        for team in arm.evidence.run.config.teams
        if team in teams
    ]


def _failures(evidence: Evidence) -> list[Failure]:
    faults = [(fault, False) for attempt in evidence.attempts for fault in attempt.faults]
    faults += [(fault, True) for fault in evidence.late_faults]
    counts = Counter((fault.entrant, fault.cause, late) for fault, late in faults)
    examples = {(fault.entrant, fault.cause, late): fault.message for fault, late in reversed(faults)}
    return [Failure(*kind, count, examples[kind]) for kind, count in counts.most_common()]
