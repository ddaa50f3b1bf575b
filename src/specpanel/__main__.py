"""The `specpanel` program."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Most objects here come from imports and live to the end, so looking for garbage seldom finds any.
    gc.set_threshold(100_000)
    # Looking for pydantic's plug-ins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    atexit.register(gc.freeze)
    if sys.argv[1:] == ["action"]:  # Every event on GitHub starts here, so it does not wait for click.
        from specpanel.bot.main import main as action

        sys.exit(action())
    from specpanel.cli.main import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
