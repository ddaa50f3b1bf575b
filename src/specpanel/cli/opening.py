"""Finding the run that a text already has, so that nothing is paid for twice."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from specpanel.app.proposing import read_subject, run_name
from specpanel.app.run import Run
from specpanel.app.situation import SpecFile
from specpanel.app.workspace import Workspace
from specpanel.cli import runs
from specpanel.cli.options import Options
from specpanel.cli.project import Project
from specpanel.cli.session import Session
from specpanel.errors import SpecpanelError
from specpanel.review.subject import Subject


def subject_at(path: str, sources: Workspace) -> Subject:
    return read_subject(SpecFile(path, "", lambda: b""), sources)


@contextmanager
def open_session(
    project: Project, sources: Workspace, subject: Subject, options: Options, fits: Callable[[Run], bool]
) -> Iterator[Session]:
    """On the latest run that holds this text and fits, or else on a new one."""
    _ = project.config  # A mistake in it is reported before anything is written.
    new = run_name(subject, runs.taken(project))
    file = SpecFile(subject.path, subject.blob, subject.text.encode)
    name = next((name for name in runs.namesakes(project, new) if _holds(project, name, file, fits)), new)
    with runs.claim(project, name):
        session = Session(project, sources, subject, name, runs.open_state(project, name), options)
        try:
            yield session
        except (SpecpanelError, KeyboardInterrupt):
            if session.unfinished:
                from specpanel.cli.result import show_closing

                show_closing(session)
            raise


def _holds(project: Project, name: str, file: SpecFile, fits: Callable[[Run], bool]) -> bool:
    own = runs.open_state(project, name).spec(file.path).runs
    return any(not run.rejected_by and _is_about(run, file) and fits(run) for run in own)


def _is_about(run: Run, file: SpecFile) -> bool:
    interrupted = run.intent is not None and file.blob in (run.intent.base_blob, run.intent.result_blob)
    return interrupted or run.holds(file)


def superseded(run: Run, project: Project, options: Options, finished_too: bool = True) -> bool:
    """--again passes over a finished run. It resumes any other, unless that was given other inputs."""
    if not options.again or run.intent or not run.jobs:
        return False
    return (finished_too and run.review is not None) or inputs_differ(run, project, options)


def inputs_differ(run: Run, project: Project, options: Options) -> bool:
    had, config = run.proposal, project.config
    return (
        had.config.but(budget=config.budget) != config
        or had.wishes.then(options.wishes(project)) != had.wishes
    )
