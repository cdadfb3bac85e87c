"""A lane's folder as rows of the ledger. A lane's own outcome is JSON text, for SQLite's `json_extract`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from msgspec import json

from arena.lab.runs import ledger
from arena.lab.runs.folder import RunFolder, read_file
from arena.lab.subjects.results import Attempt, Result

SUMMARY: Final = "SELECT status, fault, count(*) AS attempts FROM attempts GROUP BY 1, 2 ORDER BY 3 DESC"


def ledger_lane(folder: RunFolder) -> ledger.Lane:
    def read(path: Path) -> Iterator[ledger.Entry]:
        if not path.stat().st_size:
            return
        tried = read_file(path, Attempt) if path.parent == folder.attempts else read_file(path, Result[Any])
        usage, fault = tried.usage, tried.replies[-1].fault if tried.replies else ""
        reported = (usage.input_tokens, usage.output_tokens, usage.cost) if any(usage.spend) else None
        if isinstance(tried, Attempt):
            yield ledger.Entry((tried.item, tried.began, tried.cause, fault, tried.message), None, reported)
        else:
            measured = usage.seconds, len(tried.replies), json.encode(tried.outcome).decode()
            yield ledger.Entry((tried.item, tried.began, "result", fault, ""), measured, reported)

    return ledger.Lane(
        ("item TEXT", "began REAL", "status TEXT", "fault TEXT", "message TEXT"),
        ("seconds REAL", "replies INTEGER", "outcome TEXT"),
        ("input_tokens INTEGER", "output_tokens INTEGER", "cost REAL"),
        read,
        None,
    )
