"""The gate: reads the thread, handles each new command once, proposes, and reconciles."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from specpanel.app.commands import parse_commands
from specpanel.app.gate import Comment, follow_renames, handle
from specpanel.app.state import State
from specpanel.bot.pull import PullVenue
from specpanel.bot.reconcile import take_receipts
from specpanel.bot.retry import FAULTS
from specpanel.bot.venue import Venue

TROUBLE = "trouble"
# GitHub can stamp a new comment as updated in the second after it was created.
STAMP_SLACK_SECONDS = 1


@dataclass(frozen=True)
class Trigger:
    """The comment that started this job, as it was first written."""

    id: int = 0
    body: str = ""
    acknowledged: bool = False


def run_gate(venue: PullVenue, trigger: Trigger) -> None:
    venue.patiently(lambda: _handle_commands(venue, trigger))
    # A proposal is for one text, so any commit of ours goes first.
    owing = venue.patiently(lambda: any(run.undelivered for run in venue.state.runs.values()))
    if owing:
        venue.patiently(venue.reconcile)
    due = venue.patiently(lambda: due_proposals(venue))
    propose(venue, due)
    if due or not owing:
        venue.patiently(venue.reconcile)
    venue.patiently(lambda: _withdraw_troubles(venue))


def unhandled(venue: PullVenue, trigger: Trigger) -> list[Comment]:
    specs, state, thread = venue.situation.specs, venue.state, venue.thread
    # Where there is no spec, a plain /approve or /help is meant for some other bot.
    idle = not (specs or state.specs)
    comments = []
    for note in sorted(thread.notes.values(), key=lambda note: note.id):
        if note.by_bot or note.id in state.handled or note.id in thread.ours.values():
            continue
        commands = parse_commands(note.body, prefixed_only=venue.config.commands == "prefixed")
        if idle:
            commands = [command for command in commands if command.prefixed or command.name == "panel"]
        if commands:
            untouched = note.updated - note.created <= STAMP_SLACK_SECONDS
            as_written = untouched or (note.id, note.body) == (trigger.id, trigger.body)
            comments.append(Comment(note.id, note.author, note.created, commands, edited=not as_written))
    return comments


def acknowledge(venue: PullVenue, note_id: int) -> None:
    with suppress(*FAULTS):  # only a courtesy
        venue.api.react(venue.number, note_id)


def due_proposals(venue: Venue, only: Collection[str] = ()) -> list[str]:
    situation = venue.situation
    specs = {path: file for path, file in situation.specs.items() if path in only or not only}
    return [path for path, file in specs.items() if venue.state.spec(path).wants_proposal(file, situation)]


def propose(venue: Venue, paths: Collection[str]) -> None:
    if not paths:
        return
    from specpanel.model.sdk import preload_sdk

    preload_sdk()
    import asyncio

    from specpanel.bot.proposals import prepare_all, record_all, scout_all

    prepared = venue.patiently(
        lambda: prepare_all(venue, [path for path in paths if path in venue.situation.specs])
    )
    if prepared:
        outcomes = asyncio.run(scout_all(venue, prepared))
        venue.patiently(lambda: record_all(venue, outcomes))


def _handle_commands(venue: PullVenue, trigger: Trigger) -> None:
    comments = unhandled(venue, trigger)
    for comment in comments:
        if not comment.edited and not (comment.id == trigger.id and trigger.acknowledged):
            acknowledge(venue, comment.id)

    def decide(state: State) -> None:
        follow_renames(state, venue.situation)
        if comments:
            take_receipts(venue, state)
        for comment in comments:
            if comment.id not in state.handled:
                handle(state, venue.situation, comment)

    venue.ref.change(decide)
    venue.runner.log(f"New commands: {sum(len(comment.commands) for comment in comments)}.")


def _withdraw_troubles(venue: PullVenue) -> None:
    for key in venue.thread.ours:
        if key.startswith(TROUBLE):
            venue.thread.remove(key)
