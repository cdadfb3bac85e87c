"""A run's folder. Each file is one JSON value with a `version`, and appears whole or not at all.

manifest.json      what was planned
games/NAME.json    one for each result; a lane may call this folder something else
attempts/          NAME.TIME.json for each try that gave no result
exclusions/        one for each exclusion
.work/             the lock, drafts, and notes of what is under way
"""

import codecs
import os
import re
import secrets
import sqlite3
import time
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

from msgspec import DecodeError, Struct, json

FORMAT_VERSION: Final = 1

_LONGEST_SLUG_BYTES: Final = 64
_Stored = TypeVar("_Stored", bound="Versioned")


class RunError(Exception):
    """A config or a folder cannot be used. Its text is for the user."""


class Versioned(Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION


class Exclusion(Versioned, frozen=True):
    """It covers each result and attempt that fits all of `match`, whose keys are the lane's. `made` is Unix time."""

    match: dict[str, str]
    reason: str
    made: float


def slug(text: str) -> str:
    """`text` as part of a file's name on any disk. It never holds "--", so that can part two slugs."""
    plain = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFKC", text).casefold())
    return plain.encode()[:_LONGEST_SLUG_BYTES].decode(errors="ignore").strip("-.")


def name_of(path: Path) -> str:
    """The name that a file was written under. Some disks store accents apart from their letters."""
    return unicodedata.normalize("NFC", path.stem)


def read_file(path: Path, shape: type[_Stored]) -> _Stored:
    """Raises `RunError`."""
    try:
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        try:
            value: _Stored = _decoder(shape).decode(data)
        except DecodeError:
            _check_version(path, _decoder(Versioned).decode(data))
            raise
    except OSError as error:
        raise RunError(f"Cannot read {path}: {error.strerror}.") from None
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RunError(f"{path} is damaged, or is no {shape.__name__.lower()} file: {error}.") from None
    _check_version(path, value)
    return value


class RunFolder:
    """Making one touches nothing. Each method raises `RunError` if the disk refuses."""

    def __init__(self, path: Path, results: str = "games") -> None:
        self.path = path
        self.manifest = path / "manifest.json"
        self.results = path / results
        self.attempts = path / "attempts"
        self.exclusions = path / "exclusions"
        self.work = path / ".work"
        self._salt = path / ".salt"

    def result_path(self, name: str) -> Path:
        return self.results / f"{name}.json"

    def attempt_path(self, name: str, began: float) -> Path:
        return self.attempts / f"{name}.{began * 1e6:.0f}.json"

    def result_paths(self) -> list[Path]:
        return _files_in(self.results)

    def attempt_paths(self) -> list[Path]:
        return _files_in(self.attempts)

    def read_exclusions(self) -> list[Exclusion]:
        return [read_file(path, Exclusion) for path in _files_in(self.exclusions)]

    def write_manifest(self, manifest: Versioned) -> None:
        self.write(self.manifest, json.format(json.encode(manifest)))

    def write_result(self, name: str, result: Versioned, *, durable: bool = True) -> None:
        self.write(self.result_path(name), json.encode(result), durable=durable)

    def write_attempt(self, name: str, attempt: Versioned, began: float) -> None:
        self.write(self.attempt_path(name, began), json.encode(attempt))

    def exclude(self, match: dict[str, str], reason: str) -> Exclusion:
        """It needs no lock."""
        exclusion = Exclusion(match, reason, time.time())
        self.write(self.exclusions / f"{time.time_ns()}.json", json.format(json.encode(exclusion)))
        return exclusion

    def read_salt(self) -> str:
        """The run's secret, or "" if it has none."""
        with _explaining(self._salt):
            return self._salt.read_text("ascii").strip() if self._salt.exists() else ""

    def make_salt(self) -> str:
        salt = secrets.token_hex(32)
        self.write(self._salt, salt.encode(), mode=0o600)
        return salt

    def write(self, path: Path, data: bytes, *, durable: bool = True, mode: int = 0o666) -> None:
        """If it is not `durable`, a power cut may leave the file empty."""
        draft = self.work / f"{secrets.token_hex(8)}.draft"
        with _explaining(path):
            for folder in (self.work, path.parent):
                if not folder.is_dir():
                    folder.mkdir(parents=True, exist_ok=True)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data + b"\n")
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the folder's one runner. The lock ends with the process, however that ends."""
        with _explaining(self.path):
            self.work.mkdir(parents=True, exist_ok=True)
            self.results.mkdir(exist_ok=True)
            lock = sqlite3.connect(self.work / "lock", timeout=0)  # SQLite locks a file on every system.
        with closing(lock):
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise RunError(f"Cannot lock {self.path}: {error}.") from None
                raise RunError(f"Another runner is at work in {self.path}. Wait for it, or stop it.") from None
            for draft in self.work.glob("*.draft"):
                draft.unlink(missing_ok=True)
            yield


@cache
def _decoder(shape: type[Versioned]) -> json.Decoder[Any]:
    return json.Decoder(shape)


def _check_version(path: Path, value: Versioned) -> None:
    if value.version != FORMAT_VERSION:
        raise RunError(f"{path} has format version {value.version}, and this battle-arena reads {FORMAT_VERSION}.")


def _files_in(folder: Path) -> list[Path]:
    """But for hidden ones, such as those that macOS adds to a copy."""
    with _explaining(folder):
        names = os.listdir(folder) if folder.exists() else []
    return [folder / name for name in sorted(names) if name.endswith(".json") and not name.startswith(".")]


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise RunError(f"Cannot use {path}: {getattr(error, 'strerror', error)}.") from None
