"""The entry point of the Action and of the Docker image."""

import signal
import tempfile
import traceback
from pathlib import Path
from typing import Any

from specpanel.bot.hub import Hub
from specpanel.bot.records import Status
from specpanel.bot.retry import patiently
from specpanel.bot.runner import Runner
from specpanel.errors import BadInput, RunStopped, SpecpanelError
from specpanel.model.connect import tidy_environment

PULL_EVENTS = ("pull_request", "pull_request_target", "issue_comment")


def main() -> int:
    runner = Runner.from_environment()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return run(runner)


def run(runner: Runner) -> int:
    tidy_environment()  # now, because a thread that copies the environment fails if a variable goes meanwhile
    try:
        runner.check()
        with tempfile.TemporaryDirectory(prefix="specpanel-", ignore_cleanup_errors=True) as scratch:
            _dispatch(runner, runner.payload(), Path(scratch))
    except SpecpanelError as error:
        runner.fail(str(error), error.exit_code)
    except KeyboardInterrupt:
        runner.fail("The job was cancelled. What was paid for is kept.", RunStopped.exit_code)
    except Exception as error:  # noqa: BLE001  # the clean-up step then tells the pull request
        for line in traceback.format_exc().split("\n"):
            runner.log(line)
        runner.fail(
            f"specpanel has a fault ({error!r}). Please report it, with this log.", RunStopped.exit_code
        )
    runner.write_outputs()
    return runner.exit_code


def _dispatch(runner: Runner, payload: Any, scratch: Path) -> None:
    """Each event imports only what it needs."""
    if runner.event == "issue_comment" and (
        "pull_request" not in payload["issue"] or payload["comment"]["user"]["type"] == "Bot"
    ):
        runner.log("Nothing to do for a comment on an issue, or by a bot.")
    elif runner.event in PULL_EVENTS:
        from specpanel.bot.on_pull import on_pull

        on_pull(Hub(runner, scratch), payload)
    elif runner.event == "merge_group":
        # A pull request enters the queue only once its own status has passed.
        status = Status("success", "Each pull request in this group has passed.", runner.run_url)
        api = Hub(runner, scratch).api
        patiently(lambda: api.set_status(payload["merge_group"]["head_sha"], status))
    elif runner.event == "workflow_dispatch" and not (payload.get("inputs") or {}).get("spec", "").strip():
        from specpanel.bot.self_test import self_test

        if runner.mode != "cleanup":
            self_test(Hub(runner, scratch))
    elif runner.event in ("push", "workflow_dispatch"):
        from specpanel.bot.on_push import on_push

        on_push(Hub(runner, scratch), payload)
    else:
        raise BadInput(
            f"specpanel does not run on `{runner.event}`. It takes {', '.join(PULL_EVENTS)}, push, "
            "workflow_dispatch and merge_group."
        )
