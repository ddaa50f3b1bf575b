"""A push or a dispatch, with no pull request: checks in the job summary, and with approval a review."""

import os
from functools import partial
from typing import Any

from specpanel.app.run_commands import start
from specpanel.app.situation import SpecFile
from specpanel.app.state import State
from specpanel.bot import leases
from specpanel.bot.branch import BRANCH_PREFIX, BranchVenue, Push
from specpanel.bot.gate import due_proposals, propose
from specpanel.bot.hub import Hub
from specpanel.bot.pull import MOST_SPECS
from specpanel.bot.results import summarise_checks, write_outputs
from specpanel.bot.retry import patiently
from specpanel.config.settings import Config
from specpanel.context.paths import is_spec, tidy
from specpanel.errors import BadInput
from specpanel.git import blob_id
from specpanel.render.comments import note_comment, report_comment
from specpanel.review.subject import milestone

_HOW_TO_REVIEW = "To have it reviewed, open a pull request, or run this workflow by hand with its path."


def on_push(hub: Hub, payload: Any) -> None:
    runner = hub.runner
    branch = runner.get("GITHUB_REF").removeprefix("refs/heads/")
    if payload.get("deleted") or branch.startswith(("refs/", BRANCH_PREFIX)) or runner.mode == "cleanup":
        runner.log("Nothing to do for a tag, a deleted branch, a branch of our own or a clean-up.")
        return
    config = patiently(hub.config)
    push, paths = patiently(lambda: _read_event(hub, payload, config, branch))
    if len(paths) > MOST_SPECS:
        raise BadInput(f"This push changes {len(paths)} specs, and {MOST_SPECS} is the limit.")
    runner.log(f"Specs to look at: {len(paths)}.")
    venues = {
        number: _venue(hub, push, path, config)
        for number, path in enumerate(paths, 1)
        if runner.job in (0, number)
    }
    due = {number: venue for number, venue in venues.items() if patiently(partial(_wants_review, venue))}
    if runner.mode != "gate":
        for venue in due.values():
            _review(venue)
    write_outputs(runner, list(due.values()), list(due) if runner.mode == "gate" else [])


def _read_event(hub: Hub, payload: Any, config: Config, branch: str) -> tuple[Push, list[str]]:
    commit, sender = hub.runner.get("GITHUB_SHA"), payload["sender"]
    tree = hub.tree("", commit)
    if hub.runner.event == "workflow_dispatch":
        named = tidy(payload["inputs"]["spec"])
        paths = [
            path
            for path in tree.files()
            if path == named or (milestone(path) == named and is_spec(path, config))
        ]
        if not paths:
            raise BadInput(
                f"There is no spec `{named}` on {branch}. Give its path from the repository's root."
            )
        return Push(commit, branch, sender["login"]), paths
    earlier = payload["before"] if int(payload["before"], 16) else payload["repository"]["default_branch"]
    before = hub.api.merge_base(earlier, commit) or ""
    changed = frozenset(tree.files())
    if before:
        hub.tree("", before)
        changed = frozenset(
            os.fsdecode(tree.git.run("diff-tree", "-rz", "--name-only", before, commit)).split("\0")
        )
    standing = config.approval == "auto" and sender["type"] != "Bot" and hub.api.can_write(sender["login"])
    paths = sorted(path for path in changed if is_spec(path, config) and tree.exists(path))
    return Push(commit, branch, sender["login"] if standing else "", before, changed), paths


def _venue(hub: Hub, push: Push, path: str, config: Config) -> BranchVenue:
    data = hub.tree("", push.commit).read(path) or b""
    venue = BranchVenue(hub, push, SpecFile(path, blob_id(data), lambda: data))
    venue.config = config
    return venue


def _wants_review(venue: BranchVenue) -> bool:
    file, workspace = venue.file, venue.workspace()
    reviewed = any(memory.reviewed == file.blob for memory in workspace.memories(file.path))
    if venue.runner.mode != "rounds":
        note = "This text has been reviewed." if reviewed else "" if venue.push.approver else _HOW_TO_REVIEW
        summarise_checks(venue.runner, workspace.tree, file.path, note)
    return bool(venue.push.approver) and not reviewed


def _review(venue: BranchVenue) -> None:
    from specpanel.bot.rounds import run_rounds

    path = venue.file.path
    propose(venue, venue.patiently(lambda: due_proposals(venue)))
    venue.patiently(lambda: venue.ref.change(lambda state: _approve(venue, state)))
    run_rounds(venue, leases.waiting(venue))
    spec = venue.state.spec(path)
    run = spec.run_for(venue.file)
    if run and run.review and run.deliveries:
        venue.runner.summarise(report_comment(run.review, run.deliveries[-1], venue.place(run)))
    elif run and run.stopped and run.stopped.stop:
        venue.runner.summarise(
            note_comment(path, f"{run.stopped.stop.reason} Run the workflow again to resume.")
        )
    else:
        note = spec.note_for(venue.file)
        venue.runner.summarise(
            note_comment(path, note.note if note else "Another job is reviewing this text.")
        )


def _approve(venue: BranchVenue, state: State) -> None:
    """A new approval resumes a run that has stopped."""
    run = state.spec(venue.file.path).run_for(venue.file)
    if run and not run.review and not run.queued:
        start(state, venue.situation, run, "review", venue.push.approver)
