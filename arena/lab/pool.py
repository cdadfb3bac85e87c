"""Jobs spread over processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Final, TypeVar

from arena.engine.formats import Format, add_format, added_formats

_QUEUED_PER_WORKER: Final = 32  # Enough that one long job leaves no worker idle.

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def cores() -> int:
    """How many this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_processes(work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int) -> Generator[_Result, None, None]:
    """`map(work, jobs)`, in order. One worker means this process.

    The workers end at once when this is closed or raises, or this process dies. A dead one raises `BrokenExecutor`.
    """
    if workers == 1:
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("spawn")
    theirs, lifeline = context.Pipe(duplex=False)
    with theirs, ProcessPoolExecutor(workers, context, _begin_work, (theirs, added_formats())) as pool, lifeline:
        pending: deque[Future[_Result]] = deque()
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) >= workers * _QUEUED_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown()


def _begin_work(lifeline: Connection, formats: tuple[Format, ...]) -> None:
    def end_with_parent() -> None:
        lifeline.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which speaks for all.
    threading.Thread(target=end_with_parent, daemon=True).start()
    for rules in formats:
        add_format(rules)
