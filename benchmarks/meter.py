"""Runs a command and writes down what it took. Usage: meter.py REPORT MOST_BYTES COMMAND...

A process inherits its parent's peak memory, so commands are started from this small one.
"""

import json
import os
import resource
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

LONGEST_SECONDS = 600


def main(report: str, most_bytes: str, *command: str) -> None:
    if int(most_bytes):
        resource.setrlimit(resource.RLIMIT_DATA, (int(most_bytes),) * 2)
    started = time.monotonic()
    pid = os.posix_spawnp(command[0], command, os.environ, setpgroup=0)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(pid, signal.SIGKILL))
    signal.alarm(LONGEST_SECONDS)
    _, status, usage = os.wait4(pid, 0)
    figures = [
        os.waitstatus_to_exitcode(status),
        started,
        time.monotonic() - started,
        usage.ru_maxrss * 1024 / 1e6,
    ]
    with suppress(ProcessLookupError):  # as a runner ends what a job has left running
        os.killpg(pid, signal.SIGKILL)
    Path(report).write_text(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
