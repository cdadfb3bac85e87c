"""An SQLite index of a run's attempts, for ad hoc queries. The files are the record: it can be deleted at any time.

`attempts` has a row for each entrant in each try. The views `measured` and `reported` add its outcomes, by who vouches
for them. No table or view holds both kinds, so that no sum can pool them.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Final, NamedTuple

from arena.lab.runs.folder import RunError, RunFolder
from arena.lab.runs.stamp import digest

FILE_NAME: Final = "ledger.sqlite"
MAX_ROWS: Final = 1_000_000

_VERSION: Final = 1
_SOURCES: Final = {"measured": "engine", "reported": "agent"}
_READING: Final = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_WAIT_SECONDS: Final = 120  # for another command that is bringing the index up to date
_STEPS_BETWEEN_SIGNALS: Final = 100_000

Value = str | int | float | bytes | None


class Entry(NamedTuple):
    """One entrant in one try, with values in the order of the lane's columns. `None` if it has no such outcome."""

    facts: Sequence[Value]
    measured: Sequence[Value] | None
    reported: Sequence[Value] | None


class Lane(NamedTuple):
    """Columns are as in SQL: "turn INTEGER". `context` is what `read` depends on, apart from the file it is given."""

    facts: Sequence[str]
    measured: Sequence[str]
    reported: Sequence[str]
    read: Callable[[Path], Iterable[Entry]]
    context: object


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[Value, ...]]


def query(folder: RunFolder, lane: Lane, sql: str, *, rebuild: bool = False) -> Answer:
    """Bring the index up to date, and run one statement that only reads. Raises `RunError`."""
    with closing(_current(folder, lane, rebuild)) as ledger:
        ledger.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        ledger.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNALS)  # Or Ctrl-C could not stop a long query.
        try:
            cursor = ledger.execute(sql)
            rows = cursor.fetchmany(MAX_ROWS + 1)
        except (sqlite3.Error, ValueError) as error:
            cause = "it may only read" if "authoriz" in str(error) else str(error).rstrip(".")
            raise RunError(f"The query failed: {cause}.") from None
        if len(rows) > MAX_ROWS:
            raise RunError(f"The query gives over {MAX_ROWS:,} rows. Add a LIMIT.")
        return Answer([column[0] for column in cursor.description or ()], rows)


def _current(folder: RunFolder, lane: Lane, rebuild: bool) -> sqlite3.Connection:
    """A damaged index is replaced. In a folder that cannot be written, it is made in memory."""
    path = folder.path / FILE_NAME
    if not (rebuild or path.is_symlink()):
        with suppress(sqlite3.Error):
            return _updated(path, folder, lane)
    with suppress(sqlite3.Error, OSError):
        path.unlink(missing_ok=True)
        return _updated(path, folder, lane)
    return _updated(":memory:", folder, lane)


def _updated(where: Path | str, folder: RunFolder, lane: Lane) -> sqlite3.Connection:
    ledger = sqlite3.connect(where, timeout=_WAIT_SECONDS, isolation_level=None)
    try:
        ledger.execute("BEGIN IMMEDIATE")
        _prepare(ledger, lane)
        _index_changes(ledger, folder, lane)
        ledger.execute("COMMIT")
    except BaseException:
        ledger.close()
        raise
    return ledger


def _prepare(ledger: sqlite3.Connection, lane: Lane) -> None:
    basis = digest([_VERSION, lane.facts, lane.measured, lane.reported, lane.context])
    ledger.execute("CREATE TABLE IF NOT EXISTS _basis (version INTEGER, digest TEXT)")
    if ledger.execute("SELECT digest FROM _basis").fetchall() == [(basis,)]:
        return
    ledger.execute("DELETE FROM _basis")
    ledger.execute("INSERT INTO _basis VALUES (?, ?)", (_VERSION, basis))
    key = "attempt INTEGER PRIMARY KEY"
    shapes = {
        ("TABLE", "_files"): "(file TEXT PRIMARY KEY, mark TEXT) WITHOUT ROWID",
        ("TABLE", "attempts"): f"({key}, file TEXT, {', '.join(lane.facts)})",
        ("INDEX", "_by_file"): "ON attempts (file)",
    }
    for kind, source in _SOURCES.items():
        shapes["TABLE", f"_{kind}"] = f"({key}, {', '.join(getattr(lane, kind))})"
        shapes["VIEW", kind] = f"AS SELECT *, '{source}' AS source FROM attempts JOIN _{kind} USING (attempt)"
    for (sort, name), shape in shapes.items():
        ledger.execute(f"DROP {sort} IF EXISTS {name}")
        ledger.execute(f"CREATE {sort} {name} {shape}")


def _index_changes(ledger: sqlite3.Connection, folder: RunFolder, lane: Lane) -> None:
    known: dict[str, str] = dict(ledger.execute("SELECT file, mark FROM _files"))
    for place, paths in ((folder.results, folder.result_paths()), (folder.attempts, folder.attempt_paths())):
        for path in paths:
            file, mark = f"{place.name}/{os.fsencode(path.name).decode(errors='backslashreplace')}", _mark(path)
            if (before := known.pop(file, None)) != mark:
                if before is not None:
                    _forget(ledger, file)
                _add(ledger, file, mark, lane.read(path))
    for file in known:
        _forget(ledger, file)


def _mark(path: Path) -> str:
    """It changes with the file, even if an edit keeps the size and the time of modification."""
    try:
        status = path.stat()
    except OSError as error:
        raise RunError(f"Cannot read {path}: {error.strerror}.") from None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _add(ledger: sqlite3.Connection, file: str, mark: str, entries: Iterable[Entry]) -> None:
    try:
        _insert(ledger, "_files", file, mark)
        for entry in entries:
            attempt = _insert(ledger, "attempts", None, file, *entry.facts)
            for kind in _SOURCES:
                if (values := getattr(entry, kind)) is not None:
                    _insert(ledger, f"_{kind}", attempt, *values)
    except OverflowError:
        raise RunError(f"{file} is damaged: it holds a number that is too large.") from None


def _insert(ledger: sqlite3.Connection, table: str, *values: Value) -> int | None:
    return ledger.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values).lastrowid


def _forget(ledger: sqlite3.Connection, file: str) -> None:
    for kind in _SOURCES:
        ledger.execute(f"DELETE FROM _{kind} WHERE attempt IN (SELECT attempt FROM attempts WHERE file = ?)", (file,))
    for table in ("attempts", "_files"):
        ledger.execute(f"DELETE FROM {table} WHERE file = ?", (file,))
