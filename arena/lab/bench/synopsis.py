"""A plan, and what came of a run, in words."""

from collections import Counter

from arena.lab.bench.dispatch import Dispatch
from arena.lab.bench.plan import pairings, plan_size
from arena.lab.bench.protocol import stamp_of
from arena.lab.bench.resuming import Standing
from arena.lab.runs.progress import describe_spend


def describe_plan(standing: Standing) -> list[str]:
    config, to_play = standing.config, standing.to_play()
    left, each = Counter(frozenset(at.entrants) for at in to_play), len(config.teams) * config.games_per_team
    width = max(len(entrant.id) for entrant in config.entrants)
    return [
        _describe_stamp(standing),
        f"Format {config.format}, {config.games_per_team:,} games a team: {', '.join(config.teams)}",
        "Entrants:",
        *(f"  {entrant.id:{width}}  {entrant.agent}" for entrant in config.entrants),
        "Pairings:",
        *(f"  {a} against {b}: {each:,} games, {left[frozenset((a, b))]:,} to play" for a, b in pairings(config)),
        f"{plan_size(config):,} games: {standing.kept:,} played, {len(to_play):,} to play.",
    ]


def describe_run(dispatch: Dispatch) -> list[str]:
    standing, outcomes = dispatch.standing, dispatch.progress.outcomes
    counts = [f"{outcomes['played']:,} played", f"{standing.kept:,} kept from before"]
    counts += [f"{outcomes[kind]:,} {kind}" for kind in ("failed", "unfinished") if outcomes[kind]]
    return [
        _describe_stamp(standing),
        *(
            f"{stop.entrants[0]} against {stop.entrants[1]} was decided after {stop.pairs:,} pairs: {stop.verdict}."
            for stop in standing.stopping.stops
        ),
        f"{plan_size(standing.config):,} games: {', '.join(filter(None, [*counts, describe_spend(dispatch.spend)]))}.",
    ]


def _describe_stamp(standing: Standing) -> str:
    stamp = stamp_of(standing.config)
    departures = f". Not {standing.config.protocol}: {'; '.join(stamp.deviations)}" if stamp.deviations else ""
    return f"Protocol {stamp.label}, {stamp.split} split{departures}"
