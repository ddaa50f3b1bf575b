"""The commands of the terminal. Each imports only what it needs."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from specpanel import __version__
from specpanel.cli.screen import Screen, say
from specpanel.errors import BadInput, BudgetSpent, RunStopped, SpecpanelError

INTERRUPTED = 130
_PATH = click.Path(path_type=Path, readable=False)


def _dollars(typed: str) -> float | None:
    from specpanel.app.arguments import budget_of

    try:
        return budget_of(f"budget={typed}")[0]
    except BadInput:
        raise ValueError(f"{typed!r} is not an amount in US dollars, like 7.50.") from None


_yes = click.option("--yes", "-y", is_flag=True, help="Approve the proposal without asking.")
_no_write = click.option("--no-write", is_flag=True, help="Print the diff; write neither spec nor records.")
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else, on stdout.")
_budget = click.option(
    "--budget", type=_dollars, metavar="USD", help="The run's hard stop, in place of `budget.run`."
)
_again = click.option("--again", is_flag=True, help="Start afresh, though this text already has a result.")
_scope = click.option(
    "--scope",
    type=click.Choice(["global", "branch", "working", "none"]),
    help="Where sources are looked for.",
)
_route = click.option(
    "--route", type=click.Choice(["auto", "central", "delegates"]), help="Whether delegates sit."
)
_doc = click.option("--doc", "docs", type=_PATH, multiple=True, help="Add a document. May be repeated.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="specpanel", message="%(prog)s %(version)s")
def specpanel() -> None:
    """A panel of models that improves a spec. Try `specpanel demo`, which needs no key."""


@specpanel.command()
@click.argument("spec", type=_PATH)
@_yes
@_no_write
@_json
@_budget
@_scope
@_route
@_doc
@_again
def review(spec: Path, **options: Any) -> int:
    """Review and revise a spec. Run again, it resumes."""
    from specpanel.cli import flows

    return flows.review(spec, flows.Options(**options))


@specpanel.command()
@click.argument("idea", metavar="TEXT-OR-FILE", nargs=-1, required=True)
@_yes
@_json
@_budget
@_scope
@_doc
@_again
def critique(idea: tuple[str, ...], **options: Any) -> int:
    """Get five lenses' report on any idea. Nothing is edited."""
    from specpanel.cli import flows

    return flows.critique(" ".join(idea), flows.Options(**options))


@specpanel.command()
@click.argument("spec", type=_PATH)
@click.option("--tail", is_flag=True, help="Then have two delegates weigh the unconfirmed findings.")
@_no_write
@_json
@_budget
@_again
def validate(spec: Path, tail: bool, **options: Any) -> int:
    """Have three skeptics attack a spec, and tighten it."""
    from specpanel.cli import flows

    return flows.validate(spec, flows.Options(**options), tail)


@specpanel.command()
@click.argument("specs", metavar="SPEC...", type=_PATH, nargs=-1, required=True)
@_json
def check(specs: tuple[Path, ...], as_json: bool) -> int:
    """Run the instant checks; no model. Exit 1 on findings."""
    from specpanel.cli.check import check_specs

    return check_specs(specs, as_json)


@specpanel.command()
@click.argument("spec", type=_PATH)
@_json
@_scope
@_route
@_doc
def context(spec: Path, **options: Any) -> None:
    """List the sources that would be read, and why; no model."""
    from specpanel.cli.context import show_context
    from specpanel.cli.options import Options

    show_context(spec, Options(**options))


@specpanel.command()
@click.option("--source", metavar="OWNER/REPOSITORY@REF", help="Where the workflow finds specpanel.")
@click.option("--force", is_flag=True, help="Replace a workflow that differs.")
def init(source: str | None, force: bool) -> None:
    """Write this repository's workflow and configuration."""
    from specpanel.cli.init import DEFAULT_SOURCE, init

    Screen().text(init(Path.cwd(), source or DEFAULT_SOURCE, force))


@specpanel.command()
@click.option("--steps", type=_PATH, hidden=True, help="Replay this `journal/steps` folder instead.")
def demo(steps: Path | None) -> int:
    """Review the worked example from recorded replies; no key."""
    from specpanel.cli.demo import RECORDED, run_demo

    return run_demo(steps or RECORDED)


@specpanel.command()
def action() -> int:
    """Run as the GitHub Action, from the GITHUB_* environment."""
    from specpanel.bot.main import main

    return main()


def run(arguments: list[str]) -> int:
    """The exit code."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        return int(specpanel.main(arguments, "specpanel", standalone_mode=False) or 0)
    except click.ClickException as error:
        usage = isinstance(error, click.UsageError) and error.ctx
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            say(error.format_message())
        else:
            _complain(error.format_message() + (f" See `{usage.command_path} --help`." if usage else ""))
        return BadInput.exit_code
    except (click.Abort, KeyboardInterrupt):
        say("Interrupted. Run the same command again to resume; finished steps are not paid for again.")
        return INTERRUPTED
    except SpecpanelError as error:
        advice = " `--budget USD` sets the limit in dollars." if isinstance(error, BudgetSpent) else ""
        _complain(f"{error}{advice}")
        return error.exit_code
    except OSError as error:
        _complain(f"{error.strerror}: {error.filename}" if error.filename else str(error))
    except Exception as error:
        if os.environ.get("SPECPANEL_DEBUG"):
            raise
        _complain(
            f"specpanel has a fault ({type(error).__name__}: {error}). What was paid for is kept. "
            "Please report it, with the traceback that SPECPANEL_DEBUG=1 prints."
        )
    return RunStopped.exit_code


def _complain(message: str) -> None:
    say(f"error: {message}")
