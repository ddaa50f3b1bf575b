"""Calling a function in another process, so that it has a core and an interpreter of its own."""

import gc
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from specpanel.errors import RunStopped, SpecpanelError

P = ParamSpec("P")
T = TypeVar("T")


def aside(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """All must be fit to pickle. Unlike a pool's worker, the process cannot outlive a killed job for long."""
    # Either flag keeps the working folder, which is the user's repository, off the import path.
    command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", __name__]
    done = subprocess.run(command, input=pickle.dumps((function, args, kwargs)), capture_output=True)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RunStopped(f"The search for sources died: {last_words or f'exit code {done.returncode}'}.")
    outcome = pickle.loads(done.stdout)
    if isinstance(outcome, SpecpanelError):
        raise outcome
    return cast(T, outcome)


def _serve() -> None:
    gc.disable()
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*args, **kwargs)
    except SpecpanelError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
