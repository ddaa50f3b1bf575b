"""An event on a pull request."""

from contextlib import suppress
from typing import Any

from specpanel.app.commands import NAMES, parse_commands
from specpanel.bot import leases
from specpanel.bot.gate import TROUBLE, Trigger, acknowledge, due_proposals, run_gate, unhandled
from specpanel.bot.hub import Hub
from specpanel.bot.pull import PullVenue
from specpanel.bot.records import Status
from specpanel.bot.results import summarise_checks, summarise_pull, write_outputs
from specpanel.bot.retry import FAULTS
from specpanel.bot.thread import Thread, Wanted, digest
from specpanel.errors import SpecpanelError
from specpanel.model.sdk import preload_sdk
from specpanel.render.comments import answer_comment

_FORK_NOTE = (
    "This job's token cannot comment, because the pull request comes from a fork. "
    "Someone with write access can comment `{}panel` to get a proposal."
)


def on_pull(hub: Hub, payload: Any) -> None:
    runner, comment = hub.runner, payload.get("comment")
    number = payload["issue" if comment else "pull_request"]["number"]
    pusher = payload["sender"]["login"] if payload["action"] in ("opened", "synchronize") else ""
    venue = PullVenue(hub, number, pusher)
    trigger = (
        Trigger(comment["id"], comment["body"] or "")
        if comment and payload["action"] == "created"
        else Trigger()
    )
    try:
        if runner.mode == "cleanup":
            _clean_up(venue, trigger)
        elif runner.event == "pull_request" and venue.patiently(lambda: venue.pull.fork):
            venue.patiently(lambda: _check_only(venue))
        else:
            _serve(venue, trigger)
    except SpecpanelError as error:
        if not comment or parse_commands(trigger.body) or runner.mode == "rounds":
            _report_trouble(venue, trigger, str(error))
        raise
    except KeyboardInterrupt:
        # The Docker image has no clean-up step to say so.
        if runner.mode != "cleanup":
            venue.forget()
            _clean_up(venue, trigger)
        raise


def _serve(venue: PullVenue, trigger: Trigger) -> None:
    runner = venue.runner
    if runner.mode == "rounds":
        preload_sdk()  # while the state is fetched
    else:
        venue.ref.fetch_ahead()
        run_gate(venue, _acknowledged(venue, trigger))
    waiting = [
        number for number in venue.patiently(lambda: leases.waiting(venue)) if runner.job in (0, number)
    ]
    if waiting and runner.mode != "gate":
        preload_sdk()
        from specpanel.bot.rounds import run_rounds

        run_rounds(venue, waiting)
        if runner.attempt > 1 and not runner.exit_code:
            venue.patiently(lambda: venue.thread.remove(_trouble_key(trigger)))
    elif waiting and runner.exit_code:
        venue.patiently(lambda: venue.ref.change(lambda state: leases.hand_on(venue, state)))
    venue.patiently(lambda: summarise_pull(venue))
    venue.patiently(lambda: write_outputs(runner, [venue], waiting if runner.mode == "gate" else []))


def _acknowledged(venue: PullVenue, trigger: Trigger) -> Trigger:
    """React before anything slow. Only a plain command needs a look first, since it may be another bot's."""

    def plain_ones_count() -> bool:
        return venue.config.commands == "plain" and bool(venue.situation.specs)

    commands = [command for command in parse_commands(trigger.body) if command.name in NAMES]
    if not commands or not (
        any(command.prefixed for command in commands) or venue.patiently(plain_ones_count)
    ):
        return trigger
    acknowledge(venue, trigger.id)
    if venue.runner.mode != "gate" and any(command.name == "approve" for command in commands):
        preload_sdk()  # while the gate talks to GitHub
    return Trigger(trigger.id, trigger.body, acknowledged=True)


def _check_only(venue: PullVenue) -> None:
    if venue.situation.specs:
        venue.runner.outputs = {"outcome": "pending"}
    for path in venue.situation.specs:
        summarise_checks(
            venue.runner, venue.workspace().tree, path, _FORK_NOTE.format(venue.situation.prefix)
        )
    venue.runner.log(
        _FORK_NOTE.format(venue.situation.prefix) if venue.situation.specs else "No spec is changed."
    )


def _clean_up(venue: PullVenue, trigger: Trigger) -> None:
    if venue.runner.event == "pull_request" and venue.patiently(lambda: venue.pull.fork):
        return
    venue.patiently(lambda: venue.ref.change(lambda state: leases.give_up(venue, state)))
    venue.patiently(lambda: venue.reconcile([venue.runner.job] if venue.runner.job else []))

    def gate_died() -> bool:
        unexplained = [path for path in due_proposals(venue) if not venue.state.spec(path).declined]
        return bool(unexplained) or any(comment.id == trigger.id for comment in unhandled(venue, trigger))

    if not venue.runner.job and venue.patiently(gate_died):
        _report_trouble(venue, trigger, "The job ended before it had done its work.", overwrite=False)


def _trouble_key(trigger: Trigger) -> str:
    return f"{TROUBLE}-{trigger.id}"


def _report_trouble(venue: PullVenue, trigger: Trigger, cause: str, overwrite: bool = True) -> None:
    """It needs neither config nor state, since either may be the cause. The next sound gate withdraws it."""
    then = "Nothing is lost, and commands wait. To go on, re-run the job or comment `/specpanel status`."
    lines = [*filter(str.strip, cause.split("\n")), then]
    to = venue.runner.get("GITHUB_ACTOR")
    with suppress(*FAULTS):  # then the log is the only place left
        venue.forget()
        notice = Wanted(
            _trouble_key(trigger), lambda: answer_comment(lines, to), digest(cause) if overwrite else ""
        )
        Thread(venue.api, venue.pull, {}).show(notice)
    with suppress(*FAULTS):
        venue.api.set_status(venue.pull.head, Status("error", cause, venue.runner.run_url))
