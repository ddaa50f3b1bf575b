"""The commands that propose, start and stop runs."""

from typing import NoReturn

from specpanel.app.arguments import budget_of, named_specs, wishes_of
from specpanel.app.events import Queued, Rejected, Requested, Resumed, Stopped, Unwaived, Waived
from specpanel.app.funds import grant
from specpanel.app.order import Order, Unfit
from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec, State
from specpanel.app.verdict import open_questions, verdict
from specpanel.errors import BadInput
from specpanel.method.catalogue import catalogue
from specpanel.render.context import JobKind


def approve(order: Order) -> list[str]:
    budget, arguments = budget_of(order.command.arguments)
    named = bool(arguments)

    def approve_one(spec: Spec, file: SpecFile) -> str | None:
        _require_unwaived(order, spec, file, named)
        run = _idle_run(order, spec, file)
        if run.fully_reviewed and not run.stopped:
            raise Unfit(f"This text has had its review. {order.say('panel')} proposes another.")
        if not run.stopped or spec.requested is not None:
            _require_shown(order, spec, run)
        if budget and budget <= (spent := order.state.spent.get(run.name, 0)):
            raise BadInput(f"`budget` is the limit for the whole run, which has cost ${spent:.2f} already.")
        start(order.state, order.situation, run, "review", order.by, budget)
        _end_waiver(order, spec, file)
        if budget and run.limit < budget:
            return f"This pull request's budget leaves ${run.limit:.2f} for the run, so it stops there."
        return None

    return order.for_each(order.only_targets(arguments), approve_one)


def start(
    state: State, situation: Situation, run: Run, job: JobKind, by: str, budget: float | None = None
) -> None:
    """Queue a job. Asking for the review resumes whichever jobs have stopped."""
    estimate = run.proposal.estimate
    needs = estimate.usd[0] if job == "review" and not run.stopped and estimate and estimate.usd else 0
    state.record(grant(state, run, situation.config.budget, budget, needs))
    if not run.stopped or job not in ("review", run.stopped.kind):
        state.record(Queued(run=run.name, job=job, by=by, commit=situation.commit))
        return
    while run.stopped:
        state.record(Resumed(run=run.name, by=by))


def validate(order: Order) -> list[str]:
    def validate_one(spec: Spec, file: SpecFile) -> None:
        run = _idle_run(order, spec, file)
        if run.stopped and run.stopped.kind == "review":
            raise BadInput(
                f"The review has stopped part-way. {order.say('approve')} resumes it, skeptics and all."
            )
        if not run.review:
            _require_shown(order, spec, run)
        start(order.state, order.situation, run, "validate", order.by)

    return order.for_each(order.only_targets(order.command.arguments), validate_one)


def tail(order: Order) -> list[str]:
    def tail_one(spec: Spec, file: SpecFile) -> None:
        run = _idle_run(order, spec, file)
        if not (run.review and run.review.validation and run.review.validation.unconfirmed):
            raise Unfit("There are no unconfirmed findings on this text.")
        if run.last_to_report and run.last_to_report.kind == "tail":
            raise Unfit("The tail has already weighed these findings.")
        start(order.state, order.situation, run, "tail", order.by)

    return order.for_each(order.only_targets(order.command.arguments), tail_one)


def panel(order: Order) -> list[str]:
    paths, words = order.targets_and_words()
    wishes = wishes_of(words, catalogue(order.situation.config.lenses))
    if wishes.scope == "working" and order.situation.commit:
        raise BadInput(
            "`scope:working` is for a terminal. For this pull request's files, use `scope:branch`."
        )
    named, _ = named_specs(order.command.arguments, paths)

    def request(spec: Spec, file: SpecFile) -> None:
        _require_idle(order, spec)
        order.state.record(Requested(spec=spec.path, wishes=wishes))
        _end_waiver(order, spec, file)

    # With no spec named, it is not for those that are done.
    return order.for_each(named or [path for path in paths if not _is_done(order, path)] or paths, request)


def reject(order: Order) -> list[str]:
    def reject_one(spec: Spec, file: SpecFile) -> str:
        _require_idle(order, spec)
        run = spec.run_for(file)
        if not run or run.review or run.rejected_by or spec.waiver_for(file):
            raise Unfit("No proposal is waiting.")
        order.state.record(Rejected(run=run.name, by=order.by))
        return f"Rejected. {order.say('panel')} proposes again."

    return order.for_each(order.targets(order.command.arguments)[0], reject_one)


def cancel(order: Order) -> list[str]:
    def stop(spec: Spec) -> bool:
        runs = [run for run in spec.runs if any(job.state in ("queued", "failed") for job in run.jobs)]
        order.state.record(*(Stopped(run=run.name, how="cancelled", by=order.by) for run in runs))
        return bool(runs)

    def cancel_one(spec: Spec, file: SpecFile) -> str:
        if not stop(spec):
            raise Unfit("Nothing is running.")
        return f"Cancelled. What was paid for is kept, and {order.say('approve')} resumes."

    # A run goes on spending after its spec has left the pull request.
    named, _ = named_specs(order.command.arguments, {*order.state.specs, *order.situation.specs})
    gone = [spec for spec in order.state.specs.values() if spec.path not in order.situation.specs]
    meant = [spec for spec in gone if spec.working and (spec.path in named or not order.command.arguments)]
    answers = [f"`{spec.path}`: Cancelled." for spec in meant if stop(spec)]
    if answers and (named or not any(spec.working for spec in order.state.specs.values())):
        return answers
    return answers + order.for_each(order.targets(order.command.arguments)[0], cancel_one)


def waive(order: Order) -> list[str]:
    paths, reason = order.targets_and_words()
    if reason in ("", "REASON", "reason"):
        raise BadInput(
            f"A waiver goes on the record, so it needs a reason: {order.say('waive only fixes a typo')}."
        )

    def waive_one(spec: Spec, file: SpecFile) -> str:
        _require_idle(order, spec)
        run = spec.run_for(file)
        if disputes := [question.id for question in open_questions(spec) if question.kind == "dispute"]:
            raise BadInput(f"A waiver settles no dispute. First use {order.say(f'decide {disputes[0]}')}.")
        if verdict(spec, file, order.situation).state == "success":
            raise Unfit("This text passes already, so it needs no waiver.")
        if not spec.note_for(file) and not (run and run.review):
            _require_shown(order, spec, run or _refuse_and_propose(order, spec), rejected_will_do=True)
        order.state.record(Waived(spec=spec.path, blob=file.blob, by=order.by, reason=reason))
        return f"Waived by `{order.by}`: {reason}"

    return order.for_each(paths, waive_one)


def _is_done(order: Order, path: str) -> bool:
    spec, file = order.state.spec(path), order.situation.specs[path]
    run = spec.run_for(file)
    return bool((run and run.conclusively_reviewed) or spec.waiver_for(file))


def _require_unwaived(order: Order, spec: Spec, file: SpecFile, named: bool) -> None:
    if spec.waiver_for(file) and not named and len(order.situation.specs) > 1:
        raise Unfit(f"This text is waived. {order.say(f'panel {spec.path}')} proposes a review after all.")


def _end_waiver(order: Order, spec: Spec, file: SpecFile) -> None:
    if waiver := spec.waiver_for(file):
        order.state.record(Unwaived(spec=spec.path, blob=waiver.blob))


def _require_idle(order: Order, spec: Spec) -> None:
    if spec.working:
        raise Unfit(f"A run is under way. {order.say('cancel')} stops it.")


def _idle_run(order: Order, spec: Spec, file: SpecFile) -> Run:
    run = spec.run_for(file)
    # A decision that is being drafted is soon done, and the next job can wait behind it.
    if not run or {job.kind for job in run.jobs if job.state == "queued"} != {"decide"}:
        _require_idle(order, spec)
    if not run and (note := spec.note_for(file)) and note.why != "failed":
        raise Unfit(note.note)
    return run or _refuse_and_propose(order, spec)


def _refuse_and_propose(order: Order, spec: Spec) -> NoReturn:
    """A writer wants this spec dealt with, so the refusal comes with a proposal."""
    order.state.record(Requested(spec=spec.path))
    cause = "The spec has changed since the last proposal" if spec.runs else "This text had no proposal yet"
    raise BadInput(f"{cause}. Read the new one, then repeat {order.say(order.command.name)}.")


def _require_shown(order: Order, spec: Spec, run: Run, rejected_will_do: bool = False) -> None:
    """Comments carry no commit id, so a command counts only for a proposal that could have been read."""
    if run.rejected_by and not rejected_will_do:
        raise Unfit(f"That proposal was rejected. {order.say('panel')} proposes again.")
    if spec.requested is not None or spec.shown_at is None or order.at <= spec.shown_at:
        raise BadInput(
            f"That was written before the current proposal was shown. Read it, then repeat "
            f"{order.say(order.command.name)}."
        )
