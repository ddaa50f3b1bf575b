"""One run: a proposal, the jobs approved on it, its review, and what has been delivered."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from specpanel.app import events
from specpanel.app.events import Acted, Intended, Owed, Queued, RunEvent
from specpanel.app.situation import SpecFile
from specpanel.errors import BadInput
from specpanel.frozen import Frozen
from specpanel.journal.journal import Journal
from specpanel.render.context import Delivered, JobKind, RunStatus
from specpanel.render.memory import RecordKind
from specpanel.review.edits import Decision, Edit
from specpanel.review.ledger import Ledger
from specpanel.review.proposal import Proposal
from specpanel.review.review import Review

Stored = TypeVar("Stored", bound=Frozen)


@dataclass
class Job:
    asked: Queued
    number: int
    by: str
    state: Literal["queued", "failed", "cancelled", "dropped", "done"] = "queued"
    stop: events.Stopped | None = None
    started: bool = False
    # The review as the job found it, and what people have done to it since.
    earlier: Review | None = None
    acts: list[Acted] = field(default_factory=list)

    @property
    def kind(self) -> JobKind:
        return self.asked.job


@dataclass(eq=False)
class Run:
    name: str
    blob: str
    journal: Journal
    proposal_file: str
    id_for: Callable[[str, str], str]
    proposals: int = 1
    rejected_by: str = ""
    limit: float = 0
    jobs: list[Job] = field(default_factory=list)
    review: Review | None = None
    owed: Owed | None = None
    intent: Intended | None = None
    deliveries: list[Delivered] = field(default_factory=list)
    committed: set[str] = field(default_factory=set)
    # The spec before and after each of our commits.
    commits: list[tuple[str, str]] = field(default_factory=list)
    records: dict[RecordKind, str] = field(default_factory=dict)
    reported: Job | None = None  # the latest job that has a report of its own
    files_commit: str = ""

    @cached_property
    def proposal(self) -> Proposal:
        return self._load(self.proposal_file, Proposal)

    @property
    def queued(self) -> Job | None:
        return next((job for job in self.jobs if job.state == "queued"), None)

    @property
    def stopped(self) -> Job | None:
        return next((job for job in self.jobs if job.state in ("failed", "cancelled")), None)

    @property
    def fully_reviewed(self) -> bool:
        return self.review is not None and "critique" in self.review.done

    @property
    def conclusively_reviewed(self) -> bool:
        return self.fully_reviewed and not (self.review and self.review.inconclusive)

    @property
    def ledger(self) -> Ledger:
        assert self.review
        return self.review.ledger

    @property
    def to_deliver(self) -> Owed:
        """What the delivery under way is to give, or else the next one."""
        return self.intent.owed if self.intent else self.owed or Owed()

    @property
    def undelivered(self) -> bool:
        return bool(self.owed or self.intent)

    @property
    def has_news(self) -> bool:
        """Whether a job has finished whose report is still to come."""
        return self.last_to_report is not self.reported

    @property
    def last_to_report(self) -> Job | None:
        return next(
            (job for job in reversed(self.jobs) if job.state == "done" and job.kind != "decide"), None
        )

    @property
    def status(self) -> RunStatus:
        if self.queued:
            return "running"
        if job := self.stopped:
            return "failed" if job.state == "failed" else "aborted_by_user"
        if self.review:
            return "complete"
        return "aborted_by_user" if self.rejected_by else "pending"

    def holds(self, file: SpecFile) -> bool:
        """Whether this is the text proposed, with or without any of our edits."""
        if file.blob == self.blob:
            return True
        return bool(self.review and file.text and self.ledger.edits_in(file.text) is not None)

    def unsent(self, file: SpecFile) -> list[Edit]:
        """The applied edits that this text lacks: suggested and not accepted, or pushed away."""
        if file.blob == self.blob:
            return self.ledger.applied
        exact = self.ledger.edits_in(file.text) if file.text else None
        there = self.committed if exact is None else exact
        return [edit for edit in self.ledger.applied if edit.key not in there]

    def use_proposal(self, file: str) -> None:
        if file != self.proposal_file:
            self.proposal_file = file
            self.__dict__.pop("proposal", None)

    def take(self, event: RunEvent) -> None:
        match event:
            case events.Rejected():
                self.rejected_by = event.by
                self._drop_stopped(self.jobs)
            case events.Granted():
                self.limit = event.usd
            case Queued():
                self.jobs.append(Job(event, len(self.jobs) + 1, event.by))
            case events.Started() if job := self.queued:
                job.started, job.earlier = True, self.review
                self.use_proposal(event.file)
            case events.Stopped():
                self._stop(event)
            case events.Resumed() if job := self.stopped:
                job.state, job.stop, job.by = "queued", None, event.by
            case events.Finished() if job := self.queued:
                self._finish(job, self._load(event.file, Review))
            case Acted():
                self._act(event)
            case Intended():
                # A first intent takes over what is owed; what comes after it waits for the next.
                if not self.intent:
                    self.owed = None
                self.intent = event
            case events.Sent() if self.intent:
                self._settle(self.intent, event.delivered)
            case events.Filed():
                self.files_commit = event.commit

    def _stop(self, event: events.Stopped) -> None:
        unfinished = [job for job in self.jobs if job.state in ("queued", "failed")]
        for job in unfinished if event.how == "cancelled" else filter(None, [self.queued]):
            job.state, job.stop = event.how, event

    def _drop_stopped(self, jobs: list[Job]) -> None:
        for job in jobs:
            if job.state in ("failed", "cancelled"):
                job.state = "dropped"

    def _finish(self, job: Job, review: Review) -> None:
        ledger = review.ledger
        for act in job.acts:
            with suppress(BadInput):  # the job's own edits now stand in its way
                ledger = acted_on(ledger, act)
        job.state = "done"
        # These began from a review that this one replaces.
        self._drop_stopped([other for other in self.jobs if other.started])
        self._revise(review.but(ledger=ledger))

    def _act(self, act: Acted) -> None:
        assert self.review
        # Applying an edit that is applied already asks for it to be committed.
        to_commit = self.ledger.applied_keys.intersection(act.keys) if act.act == "apply" else set()
        self._revise(self.review.but(ledger=acted_on(self.ledger, act)), to_commit)
        for job in self.jobs:
            if job.started and job.state != "done":
                job.acts.append(act)

    def _revise(self, review: Review, to_commit: Collection[str] = ()) -> None:
        owed = self.owed or Owed()
        before = self.ledger.applied_keys if self.review else set()
        after = review.ledger.applied_keys
        self.review = review.but(ledger=review.ledger.numbered(self.id_for))
        self.owed = Owed(
            add=tuple(sorted({*owed.add, *to_commit, *(after - before)} & after)),
            remove=tuple(sorted({*owed.remove, *before} - after)),
            commit=owed.commit or bool(to_commit),
        )

    def _settle(self, intent: Intended, delivered: Delivered) -> None:
        assert self.review
        self.intent = None
        self.deliveries.append(delivered)
        self.review = self.review.but(ledger=self.ledger.overtake(intent.overtaken))
        self.reported = self.last_to_report
        if intent.how == "commit":
            self.committed |= {*intent.owed.add} - {*intent.overtaken}
            self.committed -= {*intent.owed.remove} - {*intent.overtaken}
            self.commits.append((intent.base_blob, intent.result_blob))
            self.records |= intent.records

    def _load(self, file: str, kind: type[Stored]) -> Stored:
        if stored := self.journal.get(file, kind):
            return stored
        raise BadInput(f"The journal of {self.name} has lost {file}.json. Restore it, or remove the run.")


def acted_on(ledger: Ledger, act: Acted) -> Ledger:
    if act.act == "apply":
        return ledger.apply(act.keys, act.by)
    if act.act == "revert":
        return ledger.revert(act.keys, act.by)
    question = next(question for question in ledger.questions if question.key in act.keys)
    option = question.option(act.choice)
    return ledger.decide(question, Decision(choice=act.choice, by=act.by), option.edits if option else ())
