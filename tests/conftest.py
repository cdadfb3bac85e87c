import os
import signal
import subprocess
import sys

import pytest

from compiled import ROOT


def _is_compiled(item):
    return item.get_closest_marker("compiled") is not None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=_is_compiled)


@pytest.fixture(scope="session", autouse=True)
def _compile_meanwhile(request):
    """The wheel is built on another core while the tests that do not need it run."""
    if not any(map(_is_compiled, request.session.items)):
        yield
        return
    command = ["nice", sys.executable, ROOT / "scripts/compiled.py", "-c", ""]
    build = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0)
    yield
    if build.poll() is None:
        os.killpg(build.pid, signal.SIGTERM)
    build.wait()
