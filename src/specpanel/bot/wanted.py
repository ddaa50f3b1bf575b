"""The comments that the state calls for. Each is rendered only if it has to be written."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import TYPE_CHECKING

from specpanel.app.commands import USAGE
from specpanel.app.events import Handled, Stopped
from specpanel.app.funds import unclaimed
from specpanel.app.run import Run
from specpanel.app.situation import SpecFile
from specpanel.app.state import Spec
from specpanel.bot.thread import Wanted, digest
from specpanel.render import comments
from specpanel.render.context import Standing
from specpanel.review.review import Review
from specpanel.spec.hunks import unified_diff

if TYPE_CHECKING:
    from specpanel.bot.pull import PullVenue


def proposal_key(spec: Spec, posting: int = 0) -> str:
    return f"proposal-{spec.number}-{posting or spec.postings}"


def report_key(spec: Spec, run: Run) -> str:
    return f"report-{spec.number}-{spec.runs.index(run) + 1}-{run.reported.number if run.reported else 0}"


def for_spec(venue: "PullVenue", spec: Spec) -> Iterator[Wanted]:
    """Reports first, so that the proposal can link to them."""
    yield from (_report(venue, spec, run) for run in spec.runs if run.reported and not run.undelivered)
    if not _about_to_run(venue, spec) and (wanted := proposal(venue, spec)):
        yield wanted
    url = venue.comment_url(proposal_key(spec))
    for posting in range(1, spec.postings):
        key = proposal_key(spec, posting)
        yield Wanted(
            key, lambda: comments.superseded_comment(spec.path, url), digest(url), only_if_there=True
        )
    for number, (stop, by) in enumerate(venue.state.stops, 1):
        if any(run.name == stop.run for run in spec.runs):
            yield Wanted(f"stop-{number}", _stop_notice(venue, spec, stop, by))


def answer(venue: "PullVenue", handled: Handled) -> Wanted:
    def render() -> str:
        parts = [comments.answer_comment(handled.answers, handled.author)] if handled.answers else []
        return "\n\n".join(parts + ([comments.help_comment(USAGE, venue.place())] if handled.help else []))

    return Wanted(f"answer-{handled.comment}", render)


def proposal(venue: "PullVenue", spec: Spec) -> Wanted | None:
    """Its version starts with the number of the proposal that it shows, and 0 if it shows none."""
    file, key = venue.situation.specs.get(spec.path), proposal_key(spec)
    run = spec.working or (spec.run_for(file) if file else next(reversed(spec.runs), None))
    if note := _note(venue, spec, file, run):
        return Wanted(key, lambda: comments.note_comment(spec.path, note), f"0.{digest(spec.path, note)}")
    if not run:
        return None
    standing, place = _standing(venue, spec, file, run), venue.place(run)
    made_from = (run.proposal_file, spec.path, standing.but(progress=None), milestones(standing.progress))

    def render() -> str:
        renamed = run.proposal.but(subject=run.proposal.subject.but(path=spec.path))
        return comments.proposal_comment(renamed, standing, place)

    shows = spec.proposals if run is spec.runs[-1] else 0
    return Wanted(key, render, f"{shows}.{digest(*made_from, place.but(run_url=''))}")


def milestones(progress: Review | None) -> tuple[int, int]:
    """Changes a few times in a run, which is as often as its comment is worth an edit."""
    return (
        (sum(bool(held.summary) for held in progress.rounds[:2]), len(progress.done)) if progress else (0, 0)
    )


def _about_to_run(venue: "PullVenue", spec: Spec) -> bool:
    """A job that runs its own rounds shows them as running in a moment, so it need not say "queued"."""
    claimed = spec.only_claimed and venue.holds_lease(spec)
    return bool(claimed and venue.runner.mode == "all" and venue.thread.find(proposal_key(spec)))


def _note(venue: "PullVenue", spec: Spec, file: SpecFile | None, run: Run | None) -> str:
    command = venue.situation.command
    if not file or spec.working:
        return "" if run or not spec.declined else "It is no longer part of this pull request."
    if not run and (waiver := spec.waiver_for(file)):
        return f"Waived by `{waiver.by}`: {waiver.reason}"
    if (declined := spec.note_for(file)) and not spec.waiver_for(file):
        then = f"{command('panel')} tries again, and " if declined.why == "failed" else ""
        waive = _naming(venue, spec, "waive")
        return f"{declined.note} {then}{command(f'{waive} REASON')} passes it unreviewed."
    if spec.runs and not run:
        again = command(_naming(venue, spec, "panel"))
        return f"The spec has changed since the last proposal. {again} proposes anew."
    return ""


def _naming(venue: "PullVenue", spec: Spec, command: str) -> str:
    return f"{command} {spec.path}" if len(venue.situation.specs) > 1 else command


def _standing(venue: "PullVenue", spec: Spec, file: SpecFile | None, run: Run) -> Standing:
    budget = venue.config.budget
    limit = run.limit or max(min(budget.run, round(unclaimed(venue.state, budget, run.name), 2)), 0)
    standing = Standing(phase="proposed", report_url=venue.report_url(spec), budget=limit)
    progress = venue.progress.get(run.name)
    if job := run.queued:
        return standing.but(
            phase="running" if spec.lease and spec.lease.until else "queued",
            job=job.kind,
            by=job.by,
            progress=progress,
        )
    if not file:
        return standing.but(phase="gone")
    if waiver := spec.waiver_for(file):
        return standing.but(phase="waived", by=waiver.by, reason=waiver.reason)
    if (job := run.stopped) and job.stop and not (run.fully_reviewed and job.state == "cancelled"):
        by = job.stop.by if job.state == "cancelled" else job.by
        phase = "cancelled" if job.state == "cancelled" else "stopped"
        over_budget = job.stop.cause == "budget"
        return standing.but(phase=phase, job=job.kind, by=by, reason=job.stop.reason, over_budget=over_budget)
    earlier = next((own for own in reversed(spec.runs) if own.fully_reviewed), None)
    if run.review and earlier:
        return standing.but(phase="reviewed", reason=run.review.inconclusive)
    if run.rejected_by:
        return standing.but(phase="rejected", by=run.rejected_by)
    changed = earlier and earlier not in spec.runs_holding(file)
    since = _changes_since(earlier, spec.path, run.proposal.subject.text) if earlier and changed else ""
    because = venue.situation.suggest_because()
    return standing.but(
        phase="changed" if since else "proposed", changed_since=since, suggest_because=because
    )


def _changes_since(reviewed: Run, path: str, text: str) -> str:
    """A suggestion that the author left alone is no change of theirs."""
    assert reviewed.review
    ledger = reviewed.review.ledger
    taken = [
        edit.key
        for edit in ledger.applied
        if edit.key in reviewed.committed or (edit.after in text if edit.after else edit.before not in text)
    ]
    return unified_diff(path, ledger.text_with(ledger.foundations(taken)), text).split("\n", 3)[-1]


def _report(venue: "PullVenue", spec: Spec, run: Run) -> Wanted:
    review, job, place, sent = run.review, run.reported, venue.place(run), run.deliveries[-1]
    assert review and job
    return Wanted(
        report_key(spec, run),
        lambda: comments.report_comment(review, sent, place, job.kind, spec.path),
        digest(len(run.deliveries), spec.path, place.but(run_url="")),
    )


def _stop_notice(venue: "PullVenue", spec: Spec, stop: Stopped, by: str) -> Callable[[], str]:
    """An edit to the proposal notifies nobody, so a stop is also told in a comment of its own."""
    command = _naming(venue, spec, "approve")
    if stop.cause == "budget":
        command += f" budget={ceil(venue.state.runs[stop.run].limit * 2)}"
    then = (
        f" What was paid for is kept, and {venue.situation.command(command)} resumes."
        if stop.how == "failed"
        else ""
    )
    return lambda: comments.answer_comment([f"Work on `{spec.path}` has stopped. {stop.reason}{then}"], by)
