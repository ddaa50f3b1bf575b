"""Where a review takes place: a pull request, or a pushed commit. The gate and the rounds serve both."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote

from specpanel.app.events import Leased, Queued, Resumed
from specpanel.app.run import Run
from specpanel.app.situation import Situation
from specpanel.app.state import Spec, State
from specpanel.bot.hub import Hub
from specpanel.bot.retry import patiently
from specpanel.bot.state_ref import StateRef
from specpanel.config.settings import Config
from specpanel.render.context import Place
from specpanel.review.review import Review
from specpanel.review.subject import spec_slug

if TYPE_CHECKING:
    from specpanel.app.workspace import Workspace

T = TypeVar("T")


class Venue(ABC):
    def __init__(self, hub: Hub, name: str) -> None:
        self.hub, self.api, self.runner = hub, hub.api, hub.runner
        self.name = name
        self.ref = StateRef(hub.new_remote(), name, self)
        self.taken: set[int] = set()  # the specs whose lease this job has had
        self.progress: dict[str, Review] = {}  # of the jobs running here, by run

    @cached_property
    def config(self) -> Config:
        return self.hub.config()

    @property
    @abstractmethod
    def situation(self) -> Situation: ...

    @abstractmethod
    def forget(self) -> None:
        """Drop what was seen of GitHub, so that it is looked at again."""

    @abstractmethod
    def workspace(self, commit: str = "") -> "Workspace":
        """At this commit, or at the head."""

    @abstractmethod
    def reconcile(self, only: Collection[int] = ()) -> None:
        """Make GitHub show what the state calls for: for these specs, or for all that nobody else holds."""

    @abstractmethod
    def show_progress(self, number: int) -> None: ...

    @abstractmethod
    def report_url(self, spec: Spec) -> str: ...

    @abstractmethod
    def standing_approver(self) -> str:
        """Who, if anyone, has approved in advance whatever is proposed now."""

    @property
    def state(self) -> State:
        return self.ref.state

    def spec(self, number: int) -> Spec:
        return next(spec for spec in self.state.specs.values() if spec.number == number)

    def patiently(self, step: Callable[[], T]) -> T:
        return patiently(step, self.forget)

    def holds_lease(self, spec: Spec) -> bool:
        """A lease passes at once to a later attempt of the same workflow run."""
        lease = spec.lease
        return bool(lease and lease.holder == self.runner.run_id and lease.attempt <= self.runner.attempt)

    def held_by_another(self, spec: Spec) -> bool:
        return bool(spec.lease and spec.lease.until > time.time()) and not self.holds_lease(spec)

    def forfeited(self) -> list[Run]:
        specs = [self.spec(number) for number in tuple(self.taken)]
        return [run for spec in specs if not self.holds_lease(spec) for run in spec.runs]

    def claim_queued(self, state: State) -> None:
        """A claim is a lease with no time in it. It bars nobody, and tells our clean-up what we queued."""
        queued = {event.run for event in state.unsaved if isinstance(event, Queued | Resumed)}
        for spec in state.specs.values():
            if not (run := spec.working):
                if spec.only_claimed:
                    state.record(Leased(spec=spec.path))
            elif run.name in queued and not (spec.lease and spec.lease.until > time.time()):
                state.record(Leased(spec=spec.path, holder=self.runner.run_id, attempt=self.runner.attempt))

    def place(self, run: Run | None = None) -> Place:
        run_url = self.hub.url("blob", run.files_commit, quote(run.name)) if run and run.files_commit else ""
        return Place(
            server_url=self.runner.server_url,
            repository=self.runner.repository,
            run_url=run_url,
            command_prefix=self.situation.prefix,
            several_specs=len(self.situation.specs) > 1,
        )

    def record_links(self, run: Run, commit: str) -> tuple[tuple[str, str], ...]:
        assert run.intent
        return tuple(
            (path, self.hub.url("blob", commit, quote(path))) for path in run.intent.records.values()
        )

    def trailer(self, run: Run) -> str:
        """Names one delivery, so that its commit can be found after a lost reply."""
        return f"Specpanel-Delivery: {self.name}/{run.name}/{len(run.deliveries) + 1}"

    def commit(self, run: Run, branch: str, head: str, files: Mapping[str, str]) -> str:
        """No words of a model or a file name go into the message, where they could mention or close."""
        name, trailers = spec_slug(self.state.spec_of(run).path), [self.trailer(run)]
        headline = (
            f"Revise the {name} spec after review" if run.has_news else f"Update the {name} spec as decided"
        )
        if self.config.sign_off:
            account, host = self.api.account, self.runner.server_url.split("/")[2]
            trailers.append(
                f"Signed-off-by: {account.login} <{account.id}+{account.login}@users.noreply.{host}>"
            )
        body = "The records beside the spec give the warrant of each edit.\n\n" + "\n".join(trailers)
        return self.api.commit(branch, head, headline, body, files)

    def file_run(self, run: Run) -> None:
        from specpanel.app.filing import file_run

        file_run(run, self.place(), self.progress.get(run.name))
