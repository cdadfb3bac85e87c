"""Keeps an outside entrant's seed out of game files and replays until all the games with that seed have ended.

A note for each seed names its battles before anyone is invited to them, so that a later run finds and releases them.
"""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

from arena.lab.bench.plan import Coordinates, is_salted, seeds_of
from arena.lab.bench.replays import verify_game
from arena.lab.bench.results import Game, Run
from arena.lab.runs.folder import RunError, Versioned, read_file, slug
from arena.remote.errors import RefusedError
from arena.remote.operator import Operator

_Seed = tuple[str, int]  # a team, and an index


class Sitting(Struct, frozen=True):
    """One battle on a server, made for the game `at`."""

    at: Coordinates
    battle: str
    began: float


class Note(Versioned, frozen=True):
    sittings: list[Sitting]
    released: bool = False


def sealed(game: Game) -> Game:
    return replace(game, seed=0, withheld=True)


class Embargo:
    """Its methods raise `RunError` and `RemoteError`."""

    def __init__(self, run: Run, operator: Operator) -> None:
        self._run = run
        self._operator = operator
        self._games: defaultdict[_Seed, list[Coordinates]] = defaultdict(list)
        for at in run.planned():
            if is_salted(run.config, at):
                self._games[at.team, at.index].append(at)
        self._held = set(self._games)
        self._published = run.folder.work / "published.json"

    def sittings(self, at: Coordinates) -> list[Sitting]:
        """The battles that were made for this game before."""
        return [it for it in self._read((at.team, at.index)).sittings if it.at == at]

    def check_secret(self, at: Coordinates) -> None:
        """That the game's seed is still secret, and is that of the games already played with it."""
        seed = at.team, at.index
        files = (self._run.folder.result_path(it.name) for it in self._games[seed])
        played = [read_file(path, Game) for path in files if path.exists()]
        if self._published.exists() or self._read(seed).released or not all(it.withheld for it in played):
            raise RunError(
                f"The seed of {at.name} has been published, so an outside entrant could know its dice. "
                "Play further games with one in a new folder."
            )
        for game in played[:1]:
            self._unsealed(game)

    def note_publication(self) -> None:
        """The runner publishes the secret once no game is missing. That stays so if the plan then grows."""
        folder = self._run.folder
        if self._games and all(folder.result_path(at.name).exists() for at in self._run.planned()):
            folder.write(self._published, json.encode(Versioned()))

    def note(self, sitting: Sitting) -> None:
        seed = sitting.at.team, sitting.at.index
        self._write(seed, Note([*self._read(seed).sittings, sitting]))

    async def lift_where_due(self, *, everywhere: bool = False) -> None:
        """Of the seeds that have been played since the last call, unless `everywhere`."""
        for seed in list(self._games if everywhere else self._held):
            if all(self._run.folder.result_path(at.name).exists() for at in self._games[seed]):
                await self._lift(seed)
                self._held.discard(seed)
            elif everywhere:
                self._held.discard(seed)

    def expect(self, at: Coordinates) -> None:
        """The runner is about to write this game."""
        self._held.add((at.team, at.index))

    async def _lift(self, seed: _Seed) -> None:
        folder, note = self._run.folder, self._read(seed)
        battles = set() if note.released else {it.battle for it in note.sittings}
        games = {it.at for it in note.sittings}.union(self._games[seed])  # The first has those past an early stop.
        for at in games:
            path = folder.result_path(at.name)
            if path.exists() and (game := read_file(path, Game)).withheld:
                folder.write_result(at.name, self._unsealed(game))
                battles.add(game.battle)
        left = len(battles)
        for battle in battles:
            with suppress(RefusedError):  # Another server has it, and a run with that one will release it.
                await self._operator.release(battle)
                left -= 1
        if battles and not left:
            self._write(seed, replace(note, released=True))

    def _unsealed(self, game: Game) -> Game:
        whole = replace(game, seed=seeds_of(self._run.config, game.at, self._run.salt()).dice, withheld=False)
        if verify_game(whole).outcome != "verified":
            raise RunError(f"{game.at.name} was played with another secret. Restore the folder's hidden files.")
        return whole

    def _read(self, seed: _Seed) -> Note:
        return read_file(path, Note) if (path := self._path(seed)).exists() else Note([])

    def _write(self, seed: _Seed, note: Note) -> None:
        self._run.folder.write(self._path(seed), json.encode(note))

    def _path(self, seed: _Seed) -> Path:
        return self._run.folder.work / "withheld" / f"{slug(seed[0])}--{seed[1]:04}.json"
