"""The rounds job: runs approved jobs under a lease, with checkpoints that never hold up a model call."""

import asyncio
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from specpanel.app import jobs
from specpanel.app.events import Event, Spent, Stopped
from specpanel.app.gate import follow_renames
from specpanel.app.jobs import Work
from specpanel.app.run import Run
from specpanel.app.state import Spec, State
from specpanel.bot import leases
from specpanel.bot.gate import due_proposals, propose
from specpanel.bot.retry import FAULTS
from specpanel.bot.venue import Venue
from specpanel.errors import RunStopped, SpecpanelError

T = TypeVar("T")
HEARTBEAT_SECONDS = 20
# An App's token lasts an hour, and stopping cleanly needs it too.
DEADLINE_SECONDS = 50 * 60


def run_rounds(venue: Venue, numbers: Collection[int]) -> None:
    async def serve_all() -> None:
        done = await asyncio.gather(
            *(Worker(venue, number, clerk).serve() for number in numbers), return_exceptions=True
        )
        for error in filter(None, done):
            raise error

    # PyGithub is not thread-safe, so all talk with GitHub goes through this one thread.
    with ThreadPoolExecutor(1) as clerk:
        try:
            asyncio.run(serve_all())
        except KeyboardInterrupt:
            clerk.submit(venue.ref.change, lambda _: None).result()  # keeps what was paid for
            raise


class Worker:
    def __init__(self, venue: Venue, number: int, clerk: ThreadPoolExecutor) -> None:
        self._venue, self._number, self._clerk = venue, number, clerk
        self._stepped = asyncio.Event()

    async def serve(self) -> None:
        venue, number = self._venue, self._number
        if not await self._change(lambda state: leases.take(venue, state, number)):
            venue.runner.log(f"Spec {number} has no work waiting, or another job holds it.")
            return
        while True:
            while work := await self._ask(self._next_work):
                await self._run(work)
            await self._ask(self._wrap_up)
            if await self._change(lambda state: leases.release(venue, state, number)):
                return

    async def _run(self, work: Work) -> None:
        venue, task = self._venue, asyncio.create_task(self._finish(work))
        self._stepped.set()
        try:
            while not await self._done_before_next_step(task):
                venue.progress[work.run.name] = work.sitting.review
                if not await self._checkpoint(work):
                    break
        finally:
            task.cancel()
            await asyncio.wait([task])
        ending = None if task.cancelled() else task.result()
        if isinstance(ending, Stopped):
            venue.progress[work.run.name] = work.sitting.review
        else:
            venue.progress.pop(work.run.name, None)
        await self._change(lambda state: self._record(state, work, ending))
        venue.progress.pop(work.run.name, None)

    async def _finish(self, work: Work) -> Event:
        venue = self._venue
        try:
            try:
                async with asyncio.timeout(DEADLINE_SECONDS - (time.monotonic() - venue.runner.started)):
                    return await work.finish()
            except TimeoutError:
                raise RunStopped(f"The job reached its limit of {DEADLINE_SECONDS // 60} minutes.") from None
        except SpecpanelError as error:
            venue.runner.fail(str(error), error.exit_code)
            return work.stopped(error, leases.attempt_name(venue))

    async def _done_before_next_step(self, task: "asyncio.Task[Event]") -> bool:
        stepped = asyncio.create_task(self._stepped.wait())
        await asyncio.wait([task, stepped], timeout=HEARTBEAT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        stepped.cancel()
        self._stepped.clear()
        return task.done()

    async def _checkpoint(self, work: Work) -> bool:
        """Whether to go on. A fault at GitHub is no reason to stop: the next checkpoint makes up for it."""

        def save() -> bool:
            going = True
            try:
                going = self._venue.ref.change(lambda state: self._record(state, work, None))
                if going:
                    self._venue.show_progress(self._number)
            except (*FAULTS, RunStopped) as error:
                self._venue.runner.log(f"A checkpoint failed: {error}")
                self._venue.forget()
            return going

        return await asyncio.get_running_loop().run_in_executor(self._clerk, save)

    def _record(self, state: State, work: Work, ending: Event | None) -> bool:
        """Whether the job is still wanted, and still ours."""
        spec, job, spent = self._spec, state.runs[work.run.name].queued, work.spent
        if spent.usd > state.spent.get(spent.run, 0):
            state.record(Spent(run=spent.run, usd=spent.usd))
        if not self._venue.holds_lease(spec):
            return False
        leases.renew(self._venue, state, spec)
        wanted = job is not None and job.number == work.job.number
        state.record(*([ending] if wanted and ending else []))
        return wanted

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
        file = venue.situation.specs.get(spec.path)
        if (
            venue.situation.closed
            or not file
            or (job.kind != "decide" and run not in spec.runs_holding(file))
        ):
            cause = "The pull request was closed" if venue.situation.closed else "The spec was changed"
            state.record(
                Stopped(
                    run=run.name, how="dropped", reason=f"{cause} after the approval, so nothing was run."
                )
            )
        else:
            jobs.start(state, run, venue.workspace(job.asked.commit))
        return run

    def _wrap_up(self) -> None:
        venue = self._venue
        venue.forget()
        venue.ref.change(lambda state: follow_renames(state, venue.situation))
        venue.reconcile([self._number])
        # While a run is under way, the gate leaves a changed spec to us.
        if not venue.runner.exit_code and (due := due_proposals(venue, [self._spec.path])):
            propose(venue, due)
            venue.reconcile([self._number])

    @property
    def _spec(self) -> Spec:
        return self._venue.spec(self._number)

    async def _ask(self, step: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._clerk, self._venue.patiently, step)

    async def _change(self, decide: Callable[[State], T]) -> T:
        return await self._ask(lambda: self._venue.ref.change(decide))
