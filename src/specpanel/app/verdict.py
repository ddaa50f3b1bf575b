"""The commit status: the worst state over all of a pull request's specs."""

from typing import Literal, NamedTuple

from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec, State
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
    if spec.working or any(own.undelivered for own in spec.runs):
        return Verdict("pending", "The panel is at work.")
    waiver = spec.waivers.get(file.blob)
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
        return Verdict("failure", f"Open questions: {', '.join(questions)}.")
    if findings := passed.review.failing_findings(situation.config.fail_on):
        return Verdict("failure", f"Findings not dealt with: {', '.join(found.id for found in findings)}.")
    counts = f"Edits applied: {len(passed.review.ledger.applied)}. Open questions: {len(questions)}."
    return Verdict("success", f"Reviewed. {counts}")


def open_questions(spec: Spec, passed: Run | None = None) -> list[Question]:
    """A question stays open through pushes and waivers, until a later full review replaces its run."""
    questions: list[Question] = []
    for run in spec.runs:
        if run.review:
            if run.fully_reviewed and not run.review.inconclusive:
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
        return f"Inconclusive: {run.review.inconclusive}."
    return ""


def _waiting_for(spec: Spec, file: SpecFile, run: Run | None, situation: Situation) -> str:
    command = situation.command
    if spec.note_for(file):
        return f"Too short for a panel. {command('waive')} passes it."
    if not run:
        return f"Not reviewed. {command('panel')} proposes a panel."
    if run.rejected_by:
        return f"The proposal was rejected. {command('panel')} proposes again."
    if run.stopped:
        return f"Cancelled. {command('approve')} resumes the run."
    changed = any(own.fully_reviewed for own in spec.runs)
    return (
        f"{'Changed since its review' if changed else 'Not reviewed yet'}. Waiting for {command('approve')}."
    )
