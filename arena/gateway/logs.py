"""One log on standard error: plain lines at a terminal, JSON lines elsewhere."""

import atexit
import logging
import os
import queue
import re
import sys
import threading
import time
from typing import Any, Final

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import Processor

from arena.metrics import LOG_LINES_DROPPED

_SECRET: Final = re.compile(r"(token=|secret=|Bearer )[^\s&\"'\\]+", re.IGNORECASE)
_WAITING_LINES: Final = 10_000
_GATHER_SECONDS: Final = 0.05  # Waking a thread for each line would cost more than writing it.
_EXIT_SECONDS: Final = 0.5


class _Background(logging.Handler):
    """Writes from a thread of its own, and drops lines when too many wait: a pipe that nobody reads stops no battle."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._exiting = False
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()
        atexit.register(self._finish)

    def emit(self, record: logging.LogRecord) -> None:
        if self._lines.qsize() >= _WAITING_LINES:
            LOG_LINES_DROPPED.inc()
            return
        try:
            self._lines.put(self.format(record) + "\n")
        except Exception:
            LOG_LINES_DROPPED.inc()

    def _write(self) -> None:
        while not (self._exiting and self._lines.empty()):
            lines = [self._lines.get()]
            time.sleep(_GATHER_SECONDS)
            lines += (self._lines.get() for _ in range(self._lines.qsize()))
            data = "".join(lines).encode(errors="backslashreplace")
            try:
                while data:  # Not through sys.stderr: stuck there, this thread would hold a lock that exiting needs.
                    data = data[os.write(sys.stderr.fileno(), data) :]
            except OSError:
                LOG_LINES_DROPPED.inc(len(lines))

    def _finish(self) -> None:
        self._exiting = True
        self._lines.put("")
        self._writer.join(_EXIT_SECONDS)


def configure_logs() -> None:
    """Send our events there, and the warnings of libraries."""
    describe: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,  # Plain: a rich traceback would show local variables.
    ]
    render = (
        structlog.dev.ConsoleRenderer(repr_native_str=True, exception_formatter=structlog.dev.plain_traceback)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    structlog.configure([ProcessorFormatter.wrap_for_formatter], logger_factory=structlog.stdlib.LoggerFactory())
    handler = _Background()
    handler.setFormatter(
        ProcessorFormatter(processors=[*describe, ProcessorFormatter.remove_processors_meta, render, _hide_secrets])
    )
    logging.getLogger("arena").setLevel(logging.INFO)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _hide_secrets(_logger: object, _method: str, line: Any) -> str:
    """We log no URL or header, but a library's warning might."""
    return _SECRET.sub(r"\1hidden", line)
