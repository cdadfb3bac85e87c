"""An arm is one entrant's games in one run. Two are joined where the seed, team, seat and opponent are the same."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from arena.lab.bench.evidence import Evidence, Seed
from arena.lab.bench.plan import Coordinates
from arena.lab.bench.rates import Rate, rate_of
from arena_protocol.accounts import Profile

Basis = Literal["common opponents", "each other"]
Scores = dict[tuple[Seed, int], float]  # by seed and seat


class Joined(NamedTuple):
    seed: Seed
    first: float
    second: float


class Standing(Rate, frozen=True):
    """`failures` counts the attempts that this entrant broke.

    In the `worst_case`, each unfinished game is a loss, and so is each that it ever broke, however a later try ended.
    """

    id: str
    unfinished: int
    failures: int
    worst_case: Rate
    agent: str
    profile: Profile | None


class Arm:
    def __init__(self, evidence: Evidence, id: str) -> None:
        self.evidence = evidence
        self.id = id
        self.against: dict[str, Scores] = {}

    @property
    def scores(self) -> list[tuple[Seed, float]]:
        return [it for scores in self.against.values() for it in seeded(scores)]

    @cached_property
    def standing(self) -> Standing:
        run, broken = self.evidence.run, self.evidence.broken_by(self.id)
        unfinished = [at for at in self.evidence.unfinished if self.id in at.entrants]
        settings = run.manifest.settings.get(self.id)
        return Standing(
            **asdict(rate_of(self.scores)),
            id=self.id,
            unfinished=len(unfinished),
            failures=len(broken),
            worst_case=self._rate_with_losses([*unfinished, *broken]),
            agent=run.config.entrant(self.id).agent,
            profile=settings.profile if settings else None,
        )

    def _rate_with_losses(self, lost: list[Coordinates]) -> Rate:
        scores = {(opponent, *key): score for opponent, games in self.against.items() for key, score in games.items()}
        for at in lost:
            seat = at.entrants.index(self.id)
            scores[at.entrants[1 - seat], self.evidence.seed_of(at), seat] = 0.0
        return rate_of([(seed, score) for (_, seed, _), score in scores.items()])


def arms_of(evidence: Evidence) -> dict[str, Arm]:
    arms = {id: Arm(evidence, id) for id in evidence.ids}
    for result in evidence.results:
        for seat, (id, opponent) in enumerate((result.at.entrants, result.at.entrants[::-1])):
            arms[id].against.setdefault(opponent, {})[result.seed, seat] = result.scores[seat]
    return arms


def seeded(scores: Scores) -> list[tuple[Seed, float]]:
    return [(seed, score) for (seed, _), score in scores.items()]


def common_opponents(first: Arm, second: Arm) -> list[str]:
    """An id is one opponent only if it has the same settings in both runs."""
    ours, theirs = first.evidence.identities, second.evidence.identities
    return [id for id in first.evidence.ids if id in first.against and id in second.against and ours[id] == theirs[id]]


def join(first: Arm, second: Arm, opponents: Iterable[str]) -> list[Joined]:
    ours, theirs = first.evidence.run.config, second.evidence.run.config
    teams = {
        name for name, paste in ours.teams.items() if (ours.format, paste) == (theirs.format, theirs.teams.get(name))
    }
    return [
        Joined(key[0], score, other)
        for opponent in opponents
        for key, score in first.against[opponent].items()
        if key[0].team in teams and (other := second.against[opponent].get(key)) is not None
    ]


def meetings(first: Arm, second: Arm) -> list[Joined]:
    """Their games against each other."""
    scores = first.against.get(second.id, {}) if first.evidence is second.evidence else {}
    return [Joined(seed, score, 1 - score) for seed, score in seeded(scores)]
