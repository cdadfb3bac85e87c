"""One log on standard error: plain lines at a terminal, JSON lines elsewhere."""

import logging
import re
import sys
from typing import Any, Final

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import Processor

_TOKEN: Final = re.compile(r"(?<=token=)\w+")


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
    # Through `logging`, whose handlers never raise: a full disk or a closed pipe must not fail a battle.
    structlog.configure([ProcessorFormatter.wrap_for_formatter], logger_factory=structlog.stdlib.LoggerFactory())
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        ProcessorFormatter(processors=[*describe, ProcessorFormatter.remove_processors_meta, render, _hide_tokens])
    )
    logging.getLogger("arena").setLevel(logging.INFO)
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _hide_tokens(_logger: object, _method: str, line: Any) -> str:
    """We log no URL, but a library's warning might."""
    return _TOKEN.sub("hidden", line)
