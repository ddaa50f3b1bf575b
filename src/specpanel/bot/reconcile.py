"""Comparing what the state calls for with what the pull request shows, and making up the difference."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from specpanel.app.events import Posted, Shown
from specpanel.app.state import Spec, State
from specpanel.app.verdict import overall
from specpanel.bot import wanted
from specpanel.bot.records import Status
from specpanel.bot.thread import version_of

if TYPE_CHECKING:
    from specpanel.bot.pull import PullVenue

MOST_PASSES = 5


def reconcile(venue: "PullVenue", only: Collection[int]) -> None:
    """Another job may write at the same time, so after any write we look again."""
    for _ in range(MOST_PASSES):
        if not _one_pass(venue, only):
            return
        venue.ref.refresh()
        venue.forget()


def take_receipts(venue: "PullVenue", state: State) -> None:
    """Record which of our comments are there, and since when each proposal could be read."""
    thread = venue.thread
    for key, comment in thread.ours.items():
        # A later receipt is of a comment posted since we looked, unless we saw that it is gone or a twin.
        if (receipt := state.posted.get(key, 0)) < comment or receipt in thread.replaced:
            state.record(Posted(key=key, comment=comment))
    for spec in state.specs.values():
        note = thread.find(wanted.proposal_key(spec)) if spec.runs and spec.shown_at is None else None
        if note and version_of(note).startswith(f"{spec.proposals}."):
            state.record(Shown(spec=spec.path, at=note.updated))


def _one_pass(venue: "PullVenue", only: Collection[int]) -> bool:
    def ours() -> list[Spec]:
        specs = venue.state.specs.values()
        return [
            spec for spec in specs if (spec.number in only or not only) and not venue.held_by_another(spec)
        ]

    for spec in ours():
        if not spec.working and spec.undelivered:
            from specpanel.bot.delivering import Courier

            Courier(venue, spec.number).deliver()
    thread = venue.thread
    thread.remove_twins()
    wrote = [thread.show(comment) for spec in ours() for comment in wanted.for_spec(venue, spec)]
    if not only:
        answered = [handled for handled in venue.state.handled.values() if handled.answers or handled.help]
        wrote += [thread.show(wanted.answer(venue, handled)) for handled in answered]
    wrote.append(venue.api.set_status(venue.pull.head, _status(venue)))
    venue.ref.change(lambda state: take_receipts(venue, state) if state.specs or state.handled else None)
    return any(wrote)


def _status(venue: "PullVenue") -> Status:
    verdict, specs = overall(venue.state, venue.situation), venue.situation.specs
    url = ""
    if len(specs) == 1:
        spec = venue.state.spec(next(iter(specs)))
        reported = verdict.state in ("success", "failure") and venue.report_url(spec)
        url = reported or venue.comment_url(wanted.proposal_key(spec))
    return Status(verdict.state, verdict.words, url or venue.hub.url("pull", str(venue.number)))
