"""Checks a run folder against its plan and its stamps. docs/audit.md says what that cannot prove."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import Final

from msgspec import Struct

from arena.lab.bench.audit.belonging import identities_of
from arena.lab.bench.audit.games import QUICK_BOTS, Basis, Finding, check_files
from arena.lab.bench.audit.stamps import manifest_faults
from arena.lab.bench.plan import plan, plan_size
from arena.lab.bench.protocol import get_protocol
from arena.lab.bench.results import Attempt, Game, Run
from arena.lab.bench.stopping import Stopping
from arena.lab.pool import in_processes
from arena.lab.runs.folder import FORMAT_VERSION, RunError, name_of, read_file

_BATCH: Final = 50
_LARGEST_PLAN: Final = 10_000_000


class Remark(Struct, frozen=True):
    file: str
    why: str


class Audit(Struct, frozen=True):
    """`ok` if nothing is `rejected`, and `complete` if nothing is `unchecked` or `missing` either.

    `stamps` counts the verified games by their own stamp and commit. `bots` are the specs that were asked again.
    """

    version: int
    ok: bool
    complete: bool
    stamp: str
    planned: int
    verified: int
    rejected: list[Remark]
    unchecked: list[Remark]
    missing: list[str]
    stamps: dict[str, int]
    bots: list[str]
    attempts: int
    exclusions: int
    early_stops: int


def verify_run(run: Run, workers: int, *, all_bots: bool = False) -> Audit:
    """Raises `RunError` if the manifest names no plan that can be made."""
    manifest, config = run.manifest, run.config
    if plan_size(config) > _LARGEST_PLAN:
        raise RunError(f"The manifest plans over {_LARGEST_PLAN:,} games.")
    rejected = [Remark(run.folder.manifest.name, fault) for fault in manifest_faults(manifest)]
    bots = tuple(get_protocol(config.protocol).slate.values()) if all_bots else QUICK_BOTS
    paths, size = run.folder.result_paths(), 1 if all_bots else _BATCH
    batches = [paths[start : start + size] for start in range(0, len(paths), size)]
    check = partial(check_files, Basis(manifest, identities_of(manifest), run.salt(), bots))
    with closing(in_processes(check, batches, max(1, min(workers, len(batches) // 4)))) as checked:
        findings = list(_among_the_rest(run, list(chain.from_iterable(checked))))
    remarks = {
        status: [Remark(f"{run.folder.results.name}/{it.file}", it.why) for it in findings if it.status == status]
        for status in ("rejected", "unchecked")
    }
    rejected += [*remarks["rejected"], *_unearned_stops(run, findings), *_damaged_attempts(run)]
    present = {name_of(path) for path in paths}
    planned = [at.name for at in run.planned()]
    missing = [name for name in planned if name not in present]
    stamps = Counter(
        f"{it.stamp.label}, commit {it.stamp.commit[:12] or 'unknown'}"
        for it in findings
        if it.stamp and it.status == "verified"
    )
    return Audit(
        version=FORMAT_VERSION,
        ok=not rejected,
        complete=not (rejected or remarks["unchecked"] or missing),
        stamp=manifest.stamp.label,
        planned=len(planned),
        verified=stamps.total(),
        rejected=rejected,
        unchecked=remarks["unchecked"],
        missing=missing,
        stamps=dict(stamps),
        bots=sorted({it.agent for it in config.entrants}.intersection(bots)),
        attempts=len(run.folder.attempt_paths()),
        exclusions=len(run.exclusions),
        early_stops=len(manifest.early_stops),
    )


def _among_the_rest(run: Run, findings: list[Finding]) -> Iterator[Finding]:
    """The checks that need more than one file. Of two copies that each pass, neither can be trusted."""
    planned = set(plan(run.config))
    copies = Counter(it.mark for it in findings if it.status != "rejected" and it.at in planned)
    for it in findings:
        if it.status == "rejected":
            yield it
        elif it.at not in planned:
            yield it._replace(status="rejected", why="It is no game of this run's plan.")
        elif copies[it.mark] > 1:
            yield it._replace(status="rejected", why="Another file holds the same playing, so one is a copy.")
        else:
            yield it


def _unearned_stops(run: Run, findings: list[Finding]) -> Iterator[Remark]:
    """A false early stop would hide the games that are missing after it."""
    if run.manifest.early_stops:
        stopping = Stopping(run.config)
        for it in findings:
            if it.status != "rejected":
                stopping.add(read_file(run.folder.results / it.file, Game))
        for stop in run.manifest.early_stops:
            if stop not in stopping.stops:
                why = f"The games do not give its early stop of {' against '.join(stop.entrants)}."
                yield Remark(run.folder.manifest.name, why)


def _damaged_attempts(run: Run) -> Iterator[Remark]:
    for path in run.folder.attempt_paths():
        try:
            read_file(path, Attempt)
        except RunError as error:
            yield Remark(f"{run.folder.attempts.name}/{path.name}", str(error).replace(str(path), "This file"))
