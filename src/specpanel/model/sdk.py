"""Loading the SDK, which takes longer than everything else before the first request."""

import gc
import importlib
import sys
import threading

_loading = threading.Lock()


def load_sdk() -> None:
    """Call before importing anthropic: its modules import each other, so two threads must not race."""
    with _loading:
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
    threading.Thread(target=load_sdk, daemon=True).start()
