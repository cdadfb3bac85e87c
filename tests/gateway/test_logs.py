import json
import subprocess
import sys

from tests.serving import PATIENCE

SET_UP = "import logging, arena.gateway as g; g.configure_logs(); warn = logging.getLogger('library').warning;"


def test_secrets_in_a_library_warning_are_hidden():
    script = SET_UP + "warn('%s failed with Bearer %s', '/play?token=abc123&secret=a-b_c&name=Red', 'x-y_z')"
    log = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert json.loads(log)["event"] == "/play?token=hidden&secret=hidden&name=Red failed with Bearer hidden"


def test_a_pipe_that_nobody_reads_costs_lines_and_holds_up_neither_work_nor_exit():
    script = SET_UP + (
        "import prometheus_client as p; [warn('x' * 200) for _ in range(25_000)];"
        "print(p.REGISTRY.get_sample_value('arena_log_lines_dropped_total'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.wait(PATIENCE) == 0
        assert float(process.stdout.read()) > 0
