"""Whether a game or an attempt belongs to a run, as far as can be told without its seed or its steps."""

from collections.abc import Mapping

from arena.lab.bench.audit.stamps import stamp_fault
from arena.lab.bench.protocol import get_protocol
from arena.lab.bench.results import Attempt, Game, Manifest
from arena.lab.runs.stamp import digest


def identities_of(manifest: Manifest) -> dict[str, str]:
    return {id: digest(settings.identity) for id, settings in manifest.settings.items()}


def belonging_fault(manifest: Manifest, identities: Mapping[str, str], outcome: Game | Attempt, name: str) -> str:
    """Why it does not, or "". `name` is its file's."""
    config, at, stamp = manifest.config, outcome.at, outcome.stamp
    due = at.name if isinstance(outcome, Game) else f"{at.name}.{outcome.began * 1e6:.0f}"
    if name != due:
        return f"It holds {due}, so it was copied or renamed."
    if at.team not in config.teams or at.index < 0 or at.p1 not in identities or at.p2 not in identities:
        return "It is no game of this run's plan."
    for entrant, side in zip(at.entrants, outcome.sides, strict=True):
        if side.identity != identities[entrant]:
            return f"It was not played by {entrant} under this run's settings."
    if (stamp.split, stamp.digests.get("battery")) != (manifest.stamp.split, manifest.stamp.digests.get("battery")):
        return "Its stamp has another split or battery than the run's."
    if isinstance(outcome, Attempt):
        return "" if outcome.faults else "It gives no cause."
    return _game_fault(manifest, outcome) or stamp_fault(stamp, config)


def _game_fault(manifest: Manifest, game: Game) -> str:
    config, at, stamp = manifest.config, game.at, game.stamp
    if (game.format, game.rules, game.team) != (config.format, config.rules, config.teams[at.team]):
        return "Its format or team is not the plan's."
    if stamp.rules_version != manifest.stamp.rules_version:
        return "Its stamp has another rules version than the run's."
    if not stamp.deviations and 2 * at.index >= get_protocol(config.protocol).games_per_team:
        return f"The stamp claims {stamp.protocol}, which has no such game."
    for entrant, side in zip(at.entrants, game.sides, strict=True):
        planned = manifest.settings[entrant].profile
        if (side.profile.harness, side.profile.model) != (planned.harness, planned.model):
            return f"It was not played by {entrant} under this run's settings."
    if game.reason not in ("rules", "resigned") and not config.entrant(at.entrants[game.winner == "p1"]).is_outside:
        return f"Only an outside entrant can lose by {game.reason!r}."
    return ""
