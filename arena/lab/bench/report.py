"""A run's figures. `Report` is what `arena bench report --json` prints; `report_document` lays it out."""

from collections import Counter, defaultdict
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import asdict

from arena.lab.bench.ablation import Effect, effects
from arena.lab.bench.adjusted import AdjustedRate, Adjustment
from arena.lab.bench.arms import Arm, Standing, arms_of, seeded
from arena.lab.bench.evidence import Applied, Evidence, Seed, SetAside
from arena.lab.bench.rates import Rate, rate_of
from arena.lab.bench.results import EarlyStop
from arena.lab.bench.usage import Usage
from arena.lab.bradley_terry import Meeting, Rating, bradley_terry
from arena.lab.decisions.summary import Summary, summarize_saved
from arena.lab.runs.stamp import Stamp

REPORT_VERSION: Final = 1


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
    adjusted: list[AdjustedRate]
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
    decisions: Summary | None


def make_report(evidence: Evidence) -> Report:
    arms, run, results = arms_of(evidence), evidence.run, evidence.results
    standings = sorted(
        (arm.standing for arm in arms.values()), key=lambda it: 1 if it.win_rate is None else -it.win_rate
    )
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
        adjusted=list(Adjustment(evidence).rates(arms[id] for id in ids)),
        ratings=bradley_terry([Meeting(it.at.p1, it.at.p2, it.scores[0], it.seed) for it in results]),
        head_to_head=[
            Matchup(**asdict(rate_of(seeded(scores))), id=id, opponent=opponent)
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
        decisions=summarize_saved(evidence),
    )


def _team_rates(arm: Arm) -> list[TeamRate]:
    teams: dict[str, list[tuple[Seed, float]]] = defaultdict(list)
    for seed, score in arm.scores:
        teams[seed.team].append((seed, score))
    return [
        TeamRate(**asdict(rate_of(teams[team])), id=arm.id, team=team)
        for team in arm.evidence.run.config.teams
        if team in teams
    ]


def _failures(evidence: Evidence) -> list[Failure]:
    faults = [(fault, False) for attempt in evidence.attempts for fault in attempt.faults]
    faults += [(fault, True) for fault in evidence.late_faults]
    counts = Counter((fault.entrant, fault.cause, late) for fault, late in faults)
    examples = {(fault.entrant, fault.cause, late): fault.message for fault, late in reversed(faults)}
    return [Failure(*kind, count, examples[kind]) for kind, count in counts.most_common()]
