"""Runs a program, and outlasts all that it starts: `python warden.py LIFELINE_FD PROGRAM [ARGUMENT...]`.

When the program exits, or the lifeline closes because its owner is done or dead, every descendant is killed. The exit
status is the program's. It is a script, and imports nothing of ours, so that it starts in milliseconds.
"""

import ctypes
import errno
import os
import signal
import sys
import threading
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_HINTS = {
    errno.ENOEXEC: " A script needs a first line such as #!/usr/bin/env python3.",
    errno.ENOENT: " The interpreter on its #! line is missing.",
}


def _watch(lifeline: int, command: list[str]) -> int:
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":  # Orphans then become our children, even those that left the program's group.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    try:
        program = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=(signal.SIGPIPE,))
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}.{_HINTS.get(error.errno or 0, '')}", file=sys.stderr)
        return 127

    def kill_when_cut() -> None:
        os.read(lifeline, 1)
        _kill(program)

    signal.signal(signal.SIGTERM, lambda *_: _kill(program))
    threading.Thread(target=kill_when_cut, daemon=True).start()
    while (ended := os.wait())[0] != program:
        pass
    _kill(-program)
    with suppress(ChildProcessError):  # None is left.
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for child in _children():
                    _kill(child)
                os.wait()
    status = os.waitstatus_to_exitcode(ended[1])
    return status if status >= 0 else 128 - status


def _kill(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.kill(pid, signal.SIGKILL)


def _children() -> list[int]:
    children = []
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:
            if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                children.append(int(pid))
    return children


if __name__ == "__main__":
    sys.exit(_watch(int(sys.argv[1]), sys.argv[2:]))
