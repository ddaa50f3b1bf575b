"""Loading the SDK, which takes longer than everything else before the first request."""

import gc
import importlib
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from specpanel.errors import RunStopped
from specpanel.resources import INSTALLER

_loading = threading.Lock()
_installing = threading.Lock()


def finish_install() -> None:
    """Call before importing a library of the model's: the action starts a job before they are all there."""
    if locks := os.environ.get("SPECPANEL_PENDING_LOCKS"):
        with _installing:
            if not _installs(locks):
                raise RunStopped("The model's libraries could not be installed. The job's log says why.")


@cache
def _installs(locks: str) -> bool:
    done = subprocess.run(["bash", INSTALLER, sys.prefix, *locks.split()], stdin=subprocess.DEVNULL)
    importlib.invalidate_caches()
    return not done.returncode


def load_sdk() -> None:
    """Call before importing anthropic: its modules import each other, so two threads must not race."""
    with _loading:
        finish_install()
        if "anthropic" in sys.modules:
            return
        # Thousands of classes are made and none is garbage, so collections would only cost time.
        gc.disable()
        try:
            importlib.import_module("anthropic")
            importlib.import_module("genai_prices.data")
        finally:
            gc.freeze()
            gc.enable()


def preload_sdk() -> None:
    """For a caller that will need a model, and first has to wait for git, GitHub or a person."""

    def load() -> None:
        with suppress(RunStopped):  # the caller's own load reports it
            load_sdk()

    threading.Thread(target=load, daemon=True).start()


def is_loading() -> bool:
    return _loading.locked()
