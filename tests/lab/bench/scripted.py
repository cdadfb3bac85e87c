"""Run folders in the stored format, whose results a test decides."""

import json

from msgspec.structs import replace
from typer.testing import CliRunner

from arena.cli import app
from arena.engine import parse_choice, resolve, start
from arena.lab.bench.config import Config, Entrant
from arena.lab.bench.job import Job, Seated
from arena.lab.bench.plan import plan, seeds_of
from arena.lab.bench.protocol import DEVELOPMENT, V1, library_pastes, stamp_of
from arena.lab.bench.results import Fault, Manifest, Settings, state_digest
from arena.lab.game import run_game
from arena.lab.runs.folder import RunFolder
from arena.lab.runs.stamp import digest
from arena.roster import load_agent
from arena_protocol.accounts import Profile


def bench(*words):
    return CliRunner().invoke(app, ["bench", *map(str, words)], catch_exceptions=False)


def figures(*words):
    result = bench(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def by_id(rows):
    return {row["id"]: row for row in rows}


class Scripted:
    """`entrants` are ids or `Entrant`s. `teams` is how many of the library's, or `None` for all."""

    def __init__(self, path, entrants, games=4, teams=2, salt="", **options):
        entrants = [Entrant(it, "random") if isinstance(it, str) else it for it in entrants]
        pastes = dict(list(library_pastes("kanto").items())[:teams])
        self.config = Config(V1.name, options.pop("split", DEVELOPMENT), "kanto", games, pastes, entrants, **options)
        self.path, self.folder, self.plan, self.salt = path, RunFolder(path), list(plan(self.config)), salt
        self.stamp = replace(stamp_of(self.config), commit="c" * 40, dirty=False, attributable=True)
        settings = {it.id: Settings(Profile(it.agent), {"agent": it.agent}) for it in entrants}
        self.seats = {
            it.id: Seated(it, it.agent, Profile(it.agent), digest(settings[it.id].identity)) for it in entrants
        }
        self.manifest = Manifest("bench", self.stamp, self.config, settings, [], digest(salt), salt)
        self.folder.write_manifest(self.manifest)
        self.clock = 0

    def job(self, at):
        seats, seeds = (self.seats[at.p1], self.seats[at.p2]), seeds_of(self.config, at, self.salt)
        return Job(at, self.stamp, "kanto", self.config.teams[at.team], seeds, seats, 1.0)

    def write(self, game):
        self.folder.write_result(game.at.name, game, durable=False)
        return game

    def win(self, at, winner, **changes):
        """`winner` is an id, or `None` for a draw."""
        job, seat = self.job(at), {at.p1: "p1", at.p2: "p2", None: "draw"}[winner]
        game = job.game(0.0, job.sides(), [], winner=seat, reason="rules", turn=1, final=at.name)
        return self.write(replace(game, **changes))

    def fill(self, winner_of, games=None):
        for at in self.plan if games is None else games:
            self.win(at, winner_of(at))
        return self

    def fail(self, at, cause, entrant, message="It broke."):
        self.clock += 1
        attempt = self.job(at).attempt(self.clock, [Fault(cause, entrant, message)])
        self.folder.write_attempt(at.name, attempt, self.clock)

    def play(self, at):
        """For real, so that it can be replayed."""
        job = self.job(at)
        played = run_game(
            job.deal, [load_agent(it.spec, seed) for it, seed in zip(job.seats, job.seeds.agents, strict=True)]
        )
        state, _ = start("kanto", *job.deal.teams, job.deal.seed)
        for step in played.steps:
            state, _ = resolve(state, *(text and parse_choice(text) for text in step.choices))
        ending = {"winner": played.winner, "reason": "rules", "turn": played.turn, "final": state_digest(state)}
        return self.write(job.game(0.0, job.sides(played.steps, played.seconds), played.steps, **ending))
