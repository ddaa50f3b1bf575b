"""The rounds job: runs approved jobs under a lease, with checkpoints that never hold up a model call."""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from specpanel.app import jobs
from specpanel.app.events import Event, Spent, Stopped
from specpanel.app.gate import follow_renames
from specpanel.app.jobs import Work
from specpanel.app.run import Run
from specpanel.app.state import Spec, State
from specpanel.bot import leases
from specpanel.bot.gate import due_proposals, propose
from specpanel.bot.retry import FAULTS, LONG_PAUSES, asked_wait, patiently
from specpanel.bot.venue import Venue
from specpanel.errors import RunStopped, SpecpanelError
from specpanel.model.sdk import finish_install

T = TypeVar("T")
HEARTBEAT_SECONDS = 20.0
FIRST_RETRY_SECONDS = 1.0
# For the next model calls, since showing progress and saving compete with them for the interpreter.
HEAD_START_SECONDS = 0.1
# An App's token lasts an hour, and stopping cleanly needs it too.
DEADLINE_SECONDS = 50 * 60


def run_rounds(venue: Venue, numbers: Collection[int]) -> None:
    async def serve_all() -> None:
        done = await asyncio.gather(*(worker.serve() for worker in workers), return_exceptions=True)
        for error in filter(None, done):
            raise error

    # Waiting for the install inside the loop would hold up the heartbeat. A failure stops the run there.
    with suppress(RunStopped):
        finish_install()
    # PyGithub is not thread-safe, so all talk with GitHub goes through this one thread.
    with ThreadPoolExecutor(1) as clerk:
        workers = [Worker(venue, number, clerk) for number in numbers]
        try:
            asyncio.run(serve_all())
        except KeyboardInterrupt:
            for worker in workers:
                clerk.submit(worker.save)
            raise


class Worker:
    """Its coroutines run on the event loop, and its plain methods on the clerk's thread."""

    def __init__(self, venue: Venue, number: int, clerk: ThreadPoolExecutor) -> None:
        self._venue, self._number, self._clerk = venue, number, clerk
        self._work: Work | None = None
        self._stepped = asyncio.Event()
        self._failed_saves = 0
        self._quiet_until = 0.0
        self._status_is_stale = venue.runner.attempt > 1  # it may tell of the earlier attempt's death

    async def serve(self) -> None:
        venue = self._venue
        if not await self._change(self._take):
            venue.runner.log(f"Spec {self._number} has no work waiting, or another job holds it.")
            return
        venue.taken.add(self._number)
        while True:
            while work := await self._ask(self._next_work):
                await self._run(work)
            seen = await self._ask(self._wrap_up)
            if await self._change(partial(leases.release, venue, self._number, seen)):
                return

    def save(self) -> bool:
        """Whether to go on. A fault at GitHub is no reason to stop: the next checkpoint makes up for it."""
        try:
            going = self._venue.ref.change(partial(self._record, None))
        except (*FAULTS, RunStopped) as error:
            self._venue.runner.log(f"A checkpoint failed: {error}")
            self._failed_saves += 1
            return True
        self._failed_saves = 0
        return going

    async def _run(self, work: Work) -> None:
        self._work, progress = work, self._venue.progress
        task = asyncio.create_task(self._finish(work))
        try:
            await asyncio.wait([task], timeout=HEAD_START_SECONDS)
            going = True
            while going:
                progress[work.run.name] = work.sitting.review
                await self._hand_over(self._show_progress)
                going = await self._next_checkpoint(task) and await self._hand_over(self.save)
        finally:
            task.cancel()
            await asyncio.wait([task])
        ending = None if task.cancelled() else task.result()
        # A run that stopped part-way is filed as far as it got, and a finished one from its stored review.
        progress[work.run.name] = work.sitting.review
        if not isinstance(ending, Stopped):
            del progress[work.run.name]
        # Giving up here would lose every step since the last checkpoint that got through.
        save = partial(self._venue.ref.change, partial(self._record, ending))
        await self._hand_over(lambda: patiently(save, pauses=LONG_PAUSES))
        progress.pop(work.run.name, None)
        self._work = None

    async def _finish(self, work: Work) -> Event:
        runner = self._venue.runner
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(DEADLINE_SECONDS - (time.monotonic() - runner.started)):
                    return await work.finish()
            raise RunStopped(f"The job reached its limit of {DEADLINE_SECONDS // 60} minutes.")
        except SpecpanelError as error:
            runner.fail(str(error), error.exit_code)
            return work.stopped(error, leases.attempt_name(self._venue))

    async def _next_checkpoint(self, task: "asyncio.Task[Event]") -> bool:
        """Wait for a new step, the heartbeat or the time to retry. False if the job ends first."""
        retry = FIRST_RETRY_SECONDS * self._failed_saves
        stepped = asyncio.create_task(self._stepped.wait())
        timeout = min(retry or HEARTBEAT_SECONDS, HEARTBEAT_SECONDS)
        await asyncio.wait([task, stepped], timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        stepped.cancel()
        await asyncio.wait([task], timeout=HEAD_START_SECONDS)
        self._stepped.clear()
        return not task.done()

    def _show_progress(self) -> None:
        """Only a courtesy, so it never waits: under a rate limit it is left out."""
        venue = self._venue
        if self._failed_saves or time.monotonic() < self._quiet_until:
            return
        try:
            if self._status_is_stale:
                venue.reconcile([self._number])
                self._status_is_stale = False
            venue.show_progress(self._number)
        except (*FAULTS, RunStopped) as error:
            venue.runner.log(f"Progress could not be shown: {error}")
            self._quiet_until = time.monotonic() + asked_wait(error)
            venue.forget()

    def _record(self, ending: Event | None, state: State) -> bool:
        """Whether the job is still wanted, and still ours."""
        spec, work = self._spec, self._work
        if not work or not self._venue.holds_lease(spec):
            return False
        job, spent = state.runs[work.run.name].queued, work.spent
        if spent.usd > state.spent.get(spent.run, 0):
            state.record(Spent(run=spent.run, usd=spent.usd))
        leases.renew(self._venue, state, spec)
        wanted = job is not None and job.number == work.job.number
        if wanted and ending:
            state.record(ending)
        return wanted

    def _take(self, state: State) -> bool:
        """One push both takes the lease and starts the job."""
        if taken := leases.take(self._venue, state, self._number):
            self._start(state)
        return taken

    def _next_work(self) -> Work | None:
        venue = self._venue
        while (run := venue.ref.change(self._start)) and not run.queued:
            pass
        if not run or not run.queued:
            return None
        venue.runner.log(f"Running {run.queued.kind} in {run.name}.")
        workspace = venue.workspace(run.proposal.subject.commit)
        return Work.on(run, workspace, venue.config.budget.tokens, on_step=self._stepped.set)

    def _start(self, state: State) -> Run | None:
        """The next run with a job, which is dropped if its approval no longer holds."""
        venue, spec = self._venue, self._spec
        run = spec.working if venue.holds_lease(spec) else None
        if not run or not (job := run.queued) or job.started:
            return run
        file, closed = venue.situation.specs.get(spec.path), venue.situation.closed
        if closed or not file or (job.kind != "decide" and run not in spec.runs_holding(file)):
            cause = "The pull request was closed" if closed else "The spec was changed"
            reason = f"{cause} after the approval, so nothing was run."
            state.record(Stopped(run=run.name, how="dropped", reason=reason))
        else:
            jobs.start(state, run, venue.workspace(job.asked.commit))
        return run

    def _wrap_up(self) -> object:
        """Returns the news that it has dealt with."""
        venue = self._venue
        venue.forget()
        venue.ref.change(lambda state: follow_renames(state, venue.situation))
        seen = leases.news(venue, self._number)
        venue.reconcile([self._number])
        # While a run is under way, the gate leaves a changed spec to us.
        if not venue.runner.exit_code and (due := due_proposals(venue, [self._spec.path])):
            propose(venue, due)
            seen = leases.news(venue, self._number)
            venue.reconcile([self._number])
        return seen

    @property
    def _spec(self) -> Spec:
        return self._venue.spec(self._number)

    async def _hand_over(self, step: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._clerk, step)

    async def _ask(self, step: Callable[[], T]) -> T:
        return await self._hand_over(lambda: self._venue.patiently(step))

    async def _change(self, decide: Callable[[State], T]) -> T:
        return await self._ask(lambda: self._venue.ref.change(decide))
