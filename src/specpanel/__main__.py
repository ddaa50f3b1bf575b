"""The `specpanel` program."""

import sys


def main() -> None:
    if sys.argv[1:] == ["action"]:  # Every event on GitHub starts here, so it does not wait for click.
        from specpanel.bot.main import main as action

        sys.exit(action())
    from specpanel.cli.main import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
