"""One run in a terminal: proposing it, and working through its jobs."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from specpanel.app import jobs, run_commands
from specpanel.app.commands import Command
from specpanel.app.events import Declined, Requested, Shown, Stopped
from specpanel.app.order import Order
from specpanel.app.proposing import prepare
from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import State
from specpanel.app.workspace import Workspace
from specpanel.cli.options import Options
from specpanel.cli.progress import Progress
from specpanel.cli.project import Project
from specpanel.cli.runs import FOLDER
from specpanel.cli.screen import Screen, say
from specpanel.errors import BadInput, GitFailed, RunStopped, SpecpanelError
from specpanel.git import Git
from specpanel.model.connect import Client, connect
from specpanel.model.sdk import preload_sdk
from specpanel.render.context import JobKind, Place
from specpanel.review.proposal import Wishes
from specpanel.review.review import Review
from specpanel.review.subject import Subject


@dataclass
class Session:
    project: Project
    workspace: Workspace
    subject: Subject
    name: str
    state: State
    options: Options
    critique_only: bool = False
    connect: Callable[[], Client] = connect
    quiet: bool = False
    unfinished: Review | None = None  # as far as the last job came, if it stopped

    @property
    def run(self) -> Run:
        return self.state.runs[self.name]

    @property
    def screen(self) -> Screen:
        return Screen(self.options.as_json)

    @property
    def folder(self) -> str:
        return f"{FOLDER}/{self.name}"

    @property
    def place(self) -> Place:
        return Place(run_url=self.folder, command_prefix="")

    @property
    def shown_place(self) -> Place:
        return self.place.but(run_url=self.project.shown(self.folder))

    @property
    def limit(self) -> float:
        return self.options.budget or self.project.config.budget.run

    @cached_property
    def person(self) -> str:
        """Who the records say decided."""
        with suppress(GitFailed, OSError):
            return Git(self.project.root).text("config", "user.name") or "the author"
        return "the author"

    def spec_file(self) -> SpecFile | None:
        """The spec as it is on disk at this moment."""
        data = self.project.read(self.subject.path)
        return None if data is None else SpecFile.holding(self.subject.path, data)

    def situation(self) -> Situation:
        config, file = self.project.config, self.spec_file()
        budget = config.budget.but(run=self.limit, pull_request=math.inf)
        return Situation(config.but(budget=budget), {file.path: file} if file else {}, knows_logins=False)

    def order(self, name: str, arguments: str = "") -> Order:
        return Order(self.state, self.situation(), Command(name, arguments), self.person, time.time())

    def propose(self, wishes: Wishes) -> None:
        """The caller saves, so that a proposal can be stored together with its approval."""
        state, subject = self.state, self.subject
        state.record(Requested(spec=subject.path, wishes=wishes))
        if self.connect is connect:
            preload_sdk()  # while the sources are found
        scouting = prepare(state, subject, self.project.config, self.workspace, self.name, self.critique_only)
        if scouting.step and not self.quiet:
            say("The scout is reading…")
        spent, outcome = asyncio.run(scouting.finish(self.limit, connect=self.connect))
        if isinstance(outcome, Declined):
            raise (BadInput if outcome.exit_code == BadInput.exit_code else RunStopped)(outcome.note)
        state.record(spent, outcome, Shown(spec=subject.path, at=time.time()))

    def queue(self, job: JobKind) -> None:
        """Asking for the review resumes whichever job has stopped."""
        run_commands.start(self.state, self.situation(), self.run, job, self.person, self.options.budget)
        self.state.save()

    def work(self) -> None:
        """Run the queued job. Its end is saved with the delivery, and until then is replayed for nothing."""
        state, run = self.state, self.run
        jobs.start(state, run, self.workspace)
        state.save()
        progress = Progress(run, self.place, self.quiet)
        tokens = self.project.config.budget.tokens
        work = jobs.Work.on(run, self.workspace, tokens, on_progress=progress.update, connect=self.connect)
        try:
            with progress.shown():
                progress.update(work.sitting.review)
                finished = asyncio.run(work.finish())
        except (SpecpanelError, KeyboardInterrupt) as error:
            cancelled = Stopped(run=run.name, how="cancelled", by=self.person)
            state.record(work.spent, work.stopped(error) if isinstance(error, SpecpanelError) else cancelled)
            state.save()
            self.unfinished = (
                work.sitting.review.but(spend=work.sitting.models.spend) if run.stopped else None
            )
            self.file()
            raise
        state.record(work.spent, finished)

    def file(self) -> None:
        from specpanel.app.filing import file_run

        file_run(self.run, self.place, self.unfinished)
