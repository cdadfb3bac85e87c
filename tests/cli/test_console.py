import subprocess
import sys

PROGRAM = """
import asyncio, signal, threading, time
from arena.cli.console import run_async

def interrupt_this_thread():
    time.sleep(0.1)
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)

async def main():
    threading.Thread(target=interrupt_this_thread).start()
    await asyncio.Event().wait()

run_async(main())
"""


def test_ctrl_c_stops_a_sleeping_command_whichever_thread_it_reaches():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=20)
    assert done.stderr.rstrip().endswith("KeyboardInterrupt")
