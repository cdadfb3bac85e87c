"""The files of a lane's folder: the manifest, `results/` with one for each item, and `attempts/`."""

from pathlib import Path
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import field

from arena.lab.runs.folder import RunError, RunFolder, Versioned, name_of, read_file, slug
from arena.lab.runs.stamp import Stamp, digest
from arena.lab.subjects.subject import Profile, Reply, Usage

Outcome = TypeVar("Outcome")
Cause = Literal["outage", "unusable", "budget", "stopped", "ours"]


class LaneManifest(Versioned, frozen=True):
    """`items` has the digest of each planned item, by its id."""

    lane: str
    stamp: Stamp
    subject: Profile
    settings: dict[str, str]
    items: dict[str, str]
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def basis(self) -> str:
        """What all the results in one folder must share."""
        return digest([self.lane, self.subject, self.settings, self.stamp.rules_version])


class Result(Versioned, Generic[Outcome], frozen=True):
    """`outcome` is the lane's own. `began` is Unix time."""

    item: str
    item_digest: str
    basis: str
    stamp: Stamp
    began: float
    usage: Usage
    replies: list[Reply]
    outcome: Outcome


class Attempt(Versioned, frozen=True):
    """A try that gave no result, through no fault of the subject's."""

    item: str
    began: float
    usage: Usage
    replies: list[Reply]
    cause: Cause
    message: str


class LaneRun(NamedTuple, Generic[Outcome]):
    """`results` are by item, in the plan's order."""

    folder: RunFolder
    manifest: LaneManifest
    results: dict[str, Result[Outcome]]
    attempts: list[Attempt]

    @property
    def missing(self) -> list[str]:
        return [id for id in self.manifest.items if id not in self.results]

    @property
    def usage(self) -> Usage:
        """Of every try."""
        total = Usage()
        for usage in [it.usage for it in self.results.values()] + [it.usage for it in self.attempts]:
            total.add(usage)
        return total


def lane_folder(path: Path) -> RunFolder:
    return RunFolder(path.expanduser(), "results")


def file_name(item: str) -> str:
    """Two ids may have one slug."""
    return f"{slug(item)}--{digest(item)[:8]}".lstrip("-")


def read_manifest(folder: RunFolder, lane: str | None = None) -> LaneManifest:
    """Raises `RunError`."""
    if not folder.manifest.is_file():
        raise RunError(f"{folder.path} is no run's folder: it has no {folder.manifest.name}.")
    found = read_file(folder.manifest, _AnyManifest).lane
    if lane is not None and found != lane:
        raise RunError(f"{folder.path} holds a run of the lane {found!r}, and this command is for {lane!r}.")
    return read_file(folder.manifest, LaneManifest)


def read_lane(path: Path, lane: str, outcome: type[Outcome]) -> LaneRun[Outcome]:
    """Raises `RunError`."""
    folder = lane_folder(path)
    return read_results(folder, read_manifest(folder, lane), outcome)


def read_results(folder: RunFolder, manifest: LaneManifest, outcome: type[Outcome]) -> LaneRun[Outcome]:
    """Raises `RunError` if a file does not belong with `manifest`."""
    found: dict[str, Result[Outcome]] = {}
    basis = manifest.basis
    for path in folder.result_paths():
        if path.is_file() and not path.stat().st_size:  # after a power cut
            continue
        result = read_file(path, Result[outcome])  # type: ignore[valid-type]
        if name_of(path) != file_name(result.item):
            raise RunError(f"{path} is a copy of another result, or was renamed. Move it out of the folder.")
        if result.basis != basis:
            raise RunError(f"{path} is from another subject, or other settings. Move it out of the folder.")
        if result.item not in manifest.items:
            raise RunError(f"{path} is not in this plan. A run can grow, but not shrink: use another --out.")
        if result.item_digest != manifest.items[result.item]:
            raise RunError(f"{path} answers another version of {result.item!r}. Change it back, or use another --out.")
        found[result.item] = result
    attempts = [read_file(path, Attempt) for path in folder.attempt_paths()]
    return LaneRun(folder, manifest, {id: found[id] for id in manifest.items if id in found}, attempts)


class _AnyManifest(Versioned, frozen=True):
    lane: str
