"""`review`, `critique` and `validate`: taking a run from wherever it stands to its end."""

import os
import re
from pathlib import Path

from specpanel.app.events import Granted
from specpanel.app.run import Run
from specpanel.app.workspace import Workspace
from specpanel.cli.approval import approved
from specpanel.cli.checkout import workspace
from specpanel.cli.handover import hand_over
from specpanel.cli.opening import inputs_differ, open_session, subject_at, superseded
from specpanel.cli.options import Options
from specpanel.cli.project import Project, locate, read_spec
from specpanel.cli.screen import say
from specpanel.cli.session import Session
from specpanel.errors import BadInput, RunStopped
from specpanel.render.context import JobKind
from specpanel.review.proposal import Wishes
from specpanel.review.subject import Subject
from specpanel.spec.document import decode, parse

__all__ = ["Options", "critique", "review", "validate"]

# A mistyped path must not be taken for an idea, and paid for.
_FILE_NAME = re.compile(r"[!-~]*/[!-~]*|.*\.(?:md|markdown|txt|rst)", re.IGNORECASE)


def review(spec: Path, options: Options) -> int:
    project, path = locate(spec)
    sources = workspace(project.root)
    return _panel(project, sources, subject_at(path, sources), options, critique_only=False)


def critique(idea: str, options: Options) -> int:
    project, text = Project.around(Path.cwd()), idea
    if os.path.lexists(idea) or _FILE_NAME.fullmatch(idea):
        project, path = locate(Path(idea))
        text = read_spec(project, path)
        if not parse(text).is_thin:  # One line is too little for a spec, and enough for an idea.
            sources = workspace(project.root)
            return _panel(project, sources, subject_at(path, sources), options, critique_only=True)
    if not (text := decode(os.fsencode(text), "The idea").lstrip("\ufeff").strip()):
        raise BadInput("The idea is empty. Give a sentence or two, or a file that holds them.")
    return _panel(project, workspace(project.root), Subject(path="", text=text), options, critique_only=True)


def validate(spec: Path, options: Options, tail: bool) -> int:
    project, path = locate(spec)
    sources = workspace(project.root)
    subject = subject_at(path, sources)

    def fits(run: Run) -> bool:
        """The skeptics attack a run's revised text, so that must be what the file is, or is about to be."""
        owes_tightenings = run.undelivered and run.jobs[-1].kind in ("validate", "tail")
        current = not run.review or owes_tightenings or run.review.ledger.text == subject.text
        return (
            bool(run.jobs)
            and current
            and not run.proposal.critique_only
            and not superseded(run, project, options, finished_too=False)
        )

    with open_session(project, sources, subject, options, fits) as session:
        if session.name not in session.state.runs:
            session.propose(Wishes(scope="none"))  # Skeptics read no sources.
        elif (job := session.run.queued or session.run.stopped) and job.kind == "review":
            raise BadInput(
                "This text's review has stopped part-way. `specpanel review` resumes it, skeptics and all."
            )
        run = session.run
        if not _resume(session):
            if not run.review or (options.again and not run.intent):
                _do(session, "validate")
            elif not tail:
                say(f"The skeptics have seen this text, in {run.name}. --again asks them afresh.")
        if tail:
            _tail(session)
        return _conclude(session, "tail" if tail and run.review and run.review.tail else "validate")


def _panel(
    project: Project, sources: Workspace, subject: Subject, options: Options, critique_only: bool
) -> int:
    wishes = options.wishes(project)

    def fits(run: Run) -> bool:
        whole = not run.jobs or run.jobs[0].kind == "review"
        same_kind = whole and run.proposal.critique_only == critique_only
        return same_kind and not superseded(run, project, options)

    with open_session(project, sources, subject, options, fits) as session:
        session.critique_only = critique_only
        run = session.state.runs.get(session.name)
        if run and run.jobs:
            _say_what_is_reused(run, project, options)
            _resume(session)
        else:
            if not run or inputs_differ(run, project, options):
                session.propose(wishes)
            if approved(session):
                _do(session, "review")
        return _conclude(session, "review")


def _say_what_is_reused(run: Run, project: Project, options: Options) -> None:
    if run.review and not (run.queued or run.stopped):
        say(f"This text has had its review, in {run.name}. Showing it costs nothing; --again starts afresh.")
    else:
        say(f"Resuming {run.name}.")
    if inputs_differ(run, project, options):
        say("A run keeps the settings and options that were approved. --again starts one with today's.")


def _resume(session: Session) -> bool:
    """Finish a job that was killed or has stopped, if there is one."""
    run = session.run
    if run.stopped:
        session.queue("review")
    elif run.queued:
        session.state.record(
            Granted(run=run.name, usd=session.options.budget or max(run.limit, session.limit))
        )
    else:
        return False
    while run.queued:
        session.work()
    return True


def _do(session: Session, job: JobKind) -> None:
    session.queue(job)
    session.work()


def _tail(session: Session) -> None:
    run = session.run
    if not (run.review and run.review.validation and run.review.validation.unconfirmed):
        say("There are no unconfirmed findings, so there is nothing for the tail to weigh.")
    elif not (run.last_to_report and run.last_to_report.kind == "tail"):
        _do(session, "tail")


def _conclude(session: Session, job: JobKind) -> int:
    from specpanel.cli.choices import offer_choices
    from specpanel.cli.result import show_closing, show_report

    run = session.run
    hand_over(session)
    if run.review:
        show_report(session, job)
        writes = not (session.options.no_write or session.critique_only)
        if writes and session.screen.interactive:
            offer_choices(session)
        elif writes and (run.review.ledger.open_questions or run.review.ledger.offered):
            session.screen.text("To decide or apply these, run the same command in a terminal.\n")
    show_closing(session)
    if run.review and run.review.inconclusive:
        raise RunStopped(f"The review is inconclusive: {run.review.inconclusive}. --again tries afresh.")
    return 0
