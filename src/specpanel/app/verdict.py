"""The commit status: the worst state over all of a pull request's specs."""

from typing import Literal, NamedTuple

from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec, State
from specpanel.render.words import count, listed
from specpanel.review.edits import Question
from specpanel.review.subject import milestone

Outcome = Literal["error", "failure", "pending", "success"]
WORST_FIRST: tuple[Outcome, ...] = ("error", "failure", "pending", "success")


class Verdict(NamedTuple):
    state: Outcome
    words: str


def overall(state: State, situation: Situation) -> Verdict:
    verdicts = {path: verdict(state.spec(path), file, situation) for path, file in situation.specs.items()}
    if not verdicts:
        return Verdict("success", "No spec is changed.")
    path, worst = min(verdicts.items(), key=lambda item: WORST_FIRST.index(item[1].state))
    if len(verdicts) == 1:
        return worst
    if worst.state == "success":
        return Verdict("success", f"All {len(verdicts)} specs are reviewed or waived.")
    return Verdict(worst.state, f"{milestone(path) or path}: {worst.words}")


def verdict(spec: Spec, file: SpecFile, situation: Situation) -> Verdict:
    command, run = situation.command, spec.run_for(file)
    if spec.working or spec.undelivered:
        return Verdict("pending", "The panel is at work.")
    waiver = spec.waiver_for(file)
    if not waiver and (trouble := _trouble(spec, file, run, situation)):
        return Verdict("error", trouble)
    passed = next((own for own in spec.runs_holding(file) if _passes(spec, own)), None)
    if disputes := [q.id for q in open_questions(spec, passed) if q.kind == "dispute"]:
        return Verdict("failure", f"A dispute needs a person: {command(f'decide {disputes[0]}')}.")
    if waiver:
        return Verdict("success", f"Waived by {waiver.by}.")
    if not passed or not passed.review:
        return Verdict("pending", _waiting_for(spec, file, run, situation))
    questions = [question.id for question in open_questions(spec, passed)]
    if questions and "questions" in situation.config.fail_on:
        return Verdict("failure", f"{listed(questions)} must be settled: {command('decide')}.")
    if findings := passed.review.failing_findings(situation.config.fail_on):
        names = listed(found.id for found in findings)
        return Verdict("failure", f"{names} must be dealt with, or passed with {command('waive')}.")
    unsent = len(passed.unsent(file))
    counts = (
        f"{count(len(passed.review.ledger.applied) - unsent, 'edit')} applied",
        f"{unsent} not taken up" if unsent else "",
        count(len(questions), "open question") if questions else "",
    )
    return Verdict("success", f"Reviewed: {', '.join(filter(None, counts))}.")


def open_questions(spec: Spec, passed: Run | None = None) -> list[Question]:
    """A question stays open through pushes and waivers, until a later full review replaces its run."""
    questions: list[Question] = []
    for run in spec.runs:
        if run.review:
            if run.conclusively_reviewed:
                questions = []
            questions += run.review.ledger.open_questions
        if run is passed:
            break
    return questions


def _passes(spec: Spec, run: Run) -> bool:
    """The skeptics alone can pass a text only if an earlier version had the whole panel."""
    conclusive = [own for own in spec.runs if own.review and not own.review.inconclusive]
    return run in conclusive and any(own.fully_reviewed for own in conclusive[: conclusive.index(run) + 1])


def _trouble(spec: Spec, file: SpecFile, run: Run | None, situation: Situation) -> str:
    if (note := spec.note_for(file)) and note.why != "thin" and not (run and run.review):
        return note.note
    if run and (job := run.stopped) and job.state == "failed":
        return f"The run stopped. {situation.command('approve')} resumes it."
    if run and run.review and run.review.inconclusive:
        again = situation.command("panel" if run.fully_reviewed else "validate")
        return f"Inconclusive: {run.review.inconclusive}. {again} tries again."
    return ""


def _waiting_for(spec: Spec, file: SpecFile, run: Run | None, situation: Situation) -> str:
    command, changed = situation.command, any(own.fully_reviewed for own in spec.runs)
    if spec.note_for(file):
        return f"Too short for a panel. {command('waive')} passes it."
    if not run:
        standing = "Changed since its review" if changed else "Not reviewed"
        if not (situation.fork or situation.draft):
            return f"{standing}. {command('panel')} proposes a panel."
        why = "from a fork" if situation.fork else "a draft"
        return f"{standing}. It is {why}, so it waits for {command('panel')}."
    if run.rejected_by:
        return f"The proposal was rejected. {command('panel')} proposes again."
    if run.stopped:
        return f"Cancelled. {command('approve')} resumes the run."
    standing = "Changed since its review" if changed else "Not reviewed yet"
    return f"{standing}. Waiting for {command('approve')}."
