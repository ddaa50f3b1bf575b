"""A push or a dispatch, with no pull request: checks in the job summary, and with approval a review."""

from functools import partial
from typing import Any

from specpanel.app.events import Requested
from specpanel.app.run_commands import start
from specpanel.app.situation import SpecFile
from specpanel.app.state import State
from specpanel.bot import leases
from specpanel.bot.branch import BRANCH_PREFIX, BranchVenue
from specpanel.bot.gate import due_proposals, propose
from specpanel.bot.hub import Hub
from specpanel.bot.pull import MOST_SPECS
from specpanel.bot.pushed import Push, read_dispatch, read_push
from specpanel.bot.results import summarise_checks, write_outputs
from specpanel.bot.retry import patiently
from specpanel.config.settings import Config
from specpanel.errors import BadInput
from specpanel.render.comments import report_comment
from specpanel.render.escape import code, inline

_HOW_TO_REVIEW = "To have it reviewed, open a pull request, or run this workflow by hand with its path."


def on_push(hub: Hub, payload: Any) -> None:
    runner, dispatched = hub.runner, hub.runner.event == "workflow_dispatch"
    branch = runner.get("GITHUB_REF").removeprefix("refs/heads/")
    unfit = payload.get("deleted") or branch.startswith(("refs/", BRANCH_PREFIX))
    if runner.mode == "cleanup" or (unfit and not dispatched):
        runner.log("Nothing to do for a tag, a deleted branch, a branch of our own or a clean-up.")
        return
    if unfit:
        raise BadInput(f"Run the workflow on a branch, and not on a tag or on a `{BRANCH_PREFIX}` branch.")
    config = patiently(hub.config)
    push = patiently(lambda: (read_dispatch if dispatched else read_push)(hub, payload, config, branch))
    if len(push.specs) > MOST_SPECS:
        raise BadInput(f"This push changes {len(push.specs)} specs, and {MOST_SPECS} is the limit.")
    if not push.specs:
        runner.log(f"No changed file matches {', '.join(config.specs)}.")
    _serve(hub, push, config)


def _serve(hub: Hub, push: Push, config: Config) -> None:
    runner = hub.runner
    venues = [_venue(hub, push, path) for path in push.specs]
    new = {number: venue for number, venue in enumerate(venues, 1) if patiently(partial(_is_new, venue))}
    due = {number: venue for number, venue in new.items() if push.approver and runner.job in (0, number)}
    for venue in due.values():
        # Each has a state of its own, so they cannot draw on one budget, and it is shared out instead.
        venue.config = config.but(
            budget=config.budget.but(pull_request=config.budget.pull_request / len(new))
        )
        if runner.mode != "gate":
            _review(venue)
    patiently(lambda: write_outputs(runner, list(due.values()), list(due) if runner.mode == "gate" else []))
    if venues and not due:
        runner.outputs = {**runner.outputs, "outcome": "pending" if new else "success"}


def _venue(hub: Hub, push: Push, path: str) -> BranchVenue:
    data = hub.tree("", push.commit).read(path) or b""
    return BranchVenue(hub, push, SpecFile.holding(path, data))


def _is_new(venue: BranchVenue) -> bool:
    """Whether no record speaks for this text. Its instant checks go to the summary either way."""
    file, workspace = venue.file, venue.workspace()
    reviewed = any(memory.reviewed == file.blob for memory in workspace.memories(file.path))
    if venue.runner.mode != "rounds":
        note = "This text has been reviewed." if reviewed else "" if venue.push.approver else _HOW_TO_REVIEW
        summarise_checks(venue.runner, workspace.tree, file.path, note)
        venue.runner.log(f"{file.path}: {note or 'Its review is approved.'}")
    return not reviewed


def _review(venue: BranchVenue) -> None:
    from specpanel.bot.rounds import run_rounds

    runner, path = venue.runner, venue.file.path
    venue.patiently(lambda: venue.ref.change(lambda state: _ask_again(venue, state)))
    propose(venue, venue.patiently(lambda: due_proposals(venue)))
    trouble = venue.patiently(lambda: venue.ref.change(lambda state: _approve(venue, state)))
    run_rounds(venue, leases.waiting(venue))
    spec = venue.state.spec(path)
    run, note = spec.run_for(venue.file), spec.note_for(venue.file)
    if run and run.review and run.deliveries:
        runner.summarise(report_comment(run.review, run.deliveries[-1], venue.place(run)))
        return
    if trouble or (note and note.why == "thin" and runner.event == "workflow_dispatch"):
        runner.fail(note.note if note else trouble, BadInput.exit_code)
    if note or trouble:
        said = note.note if note else trouble
    elif run and run.stopped and run.stopped.stop:
        said = f"{run.stopped.stop.reason} What was paid for is kept. Run the workflow again to resume."
    else:
        said = "Another job is reviewing this text."
    runner.summarise(f"### Not reviewed: {code(path)}\n\n{inline(said)}")


def _ask_again(venue: BranchVenue, state: State) -> None:
    """An inconclusive review counts for nothing, so a dispatch holds another."""
    run = state.spec(venue.file.path).run_for(venue.file)
    if run and run.review and run.review.inconclusive and venue.runner.event == "workflow_dispatch":
        state.record(Requested(spec=venue.file.path))


def _approve(venue: BranchVenue, state: State) -> str:
    """A new approval resumes a run that has stopped. Returns why it cannot, if the budget is spent."""
    run = state.spec(venue.file.path).run_for(venue.file)
    try:
        if run and not run.review and not run.queued:
            start(state, venue.situation, run, "review", venue.push.approver)
    except BadInput as refusal:
        return str(refusal)
    return ""
