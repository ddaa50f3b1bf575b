"""A function in a forked process, which starts with this one's imports and templates already loaded."""

import gc
import os
import signal
import time
import traceback
import warnings
from contextlib import suppress
from pathlib import Path

LONGEST_SECONDS = 180


class Forked:
    def __init__(self, function, result):
        self._result, self._code = result, None
        with warnings.catch_warnings():
            # The other threads are the fakes', whose locks the child never takes.
            warnings.simplefilter("ignore", DeprecationWarning)
            self.pid = os.fork()
        if not self.pid:
            _run_and_exit(function)
        with suppress(PermissionError, ProcessLookupError):  # the child was quicker
            os.setpgid(self.pid, self.pid)

    def signal(self, number):
        """As a runner cancels a step: only the entry process hears it."""
        os.kill(self.pid, number)

    def kill(self):
        """With its git processes, as when a runner is lost."""
        if self._code is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def wait(self):
        until(self._has_ended, "the job to end")
        return self._result(self._code)

    def _has_ended(self):
        if self._code is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self._code = os.waitstatus_to_exitcode(ended[1])
        return self._code is not None


def until(condition, what):
    deadline = time.monotonic() + LONGEST_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.01)


def _run_and_exit(function):
    code = 1
    try:
        os.setpgid(0, 0)
        gc.freeze()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # A socket or pipe of the fakes that stayed open here would never end for them.
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in [int(path.name) for path in Path("/dev/fd").iterdir()]:
            if descriptor > 2 and descriptor != nothing:
                os.dup2(nothing, descriptor, inheritable=False)
        code = function()
    except BaseException:
        traceback.print_exc()
        raise
    finally:
        os._exit(code)
