"""Where every spec stands, folded from the log of events."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from specpanel.app import events
from specpanel.app.events import Batch, Declined, Event, Handled, Leased, RunEvent, SpecEvent, Waived
from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.errors import RunStopped
from specpanel.journal.journal import Journal
from specpanel.journal.stores import Store
from specpanel.review.proposal import Wishes


@dataclass
class Spec:
    number: int
    path: str
    runs: list[Run] = field(default_factory=list)
    wishes: Wishes = field(default_factory=Wishes)
    requested: Wishes | None = None  # asked for, and not yet proposed
    declined: Declined | None = None
    proposals: int = 0
    shown_at: float | None = None
    postings: int = 1  # a proposal that was asked for is posted anew
    waivers: dict[str, Waived] = field(default_factory=dict)
    lease: Leased | None = None

    @property
    def working(self) -> Run | None:
        return next((run for run in self.runs if run.queued), None)

    @property
    def only_claimed(self) -> bool:
        """A claim is a lease with no time in it."""
        return self.lease is not None and not self.lease.until

    @property
    def undelivered(self) -> Run | None:
        return next((run for run in self.runs if run.undelivered), None)

    def runs_holding(self, file: SpecFile) -> list[Run]:
        """Newest first."""
        blobs = self._forebears(file)
        live = [run for run in self.runs if run.review or run is self.runs[-1]]
        return [run for run in reversed(live) if (run.review and run.blob in blobs) or run.holds(file)]

    def run_for(self, file: SpecFile) -> Run | None:
        """Rejecting a second review leaves the first one standing."""
        return min(self.runs_holding(file), key=lambda run: bool(run.rejected_by), default=None)

    def waiver_for(self, file: SpecFile) -> Waived | None:
        blobs = self._forebears(file)
        return next((waiver for blob, waiver in self.waivers.items() if blob in blobs), None)

    def note_for(self, file: SpecFile) -> Declined | None:
        return self.declined if self.declined and self.declined.blob == file.blob else None

    def wants_proposal(self, file: SpecFile, situation: Situation) -> bool:
        """Forks and drafts get one only when asked, so that no stranger can run up the bill."""
        note = self.note_for(file)
        if situation.closed or self.working:
            return False
        if self.requested is not None:
            return True
        if self.waiver_for(file):
            return False
        if note or self.run_for(file):
            return bool(note and note.why == "failed")
        return not situation.fork and (not situation.draft or bool(self.runs))

    def _forebears(self, file: SpecFile) -> set[str]:
        """A text that we made by committing onto another counts as that one."""
        blobs = {file.blob}
        for before, after in reversed([commit for run in self.runs for commit in run.commits]):
            if after in blobs:
                blobs.add(before)
        return blobs


class State:
    """`record` applies an event at once; `save` appends those recorded to the log as one batch."""

    def __init__(self, store: Store, log: str = "log") -> None:
        self.store = store
        self.specs: dict[str, Spec] = {}
        self.runs: dict[str, Run] = {}
        self.handled: dict[int, Handled] = {}
        self.posted: dict[str, int] = {}
        self.spent: dict[str, float] = {}
        self.stops: list[tuple[events.Stopped, str]] = []  # each with the person who asked for the job
        self.unsaved: list[Event] = []
        self._log = Journal(store).under(log)
        self._ids: dict[tuple[str, str, str], str] = {}
        self._issued: Counter[str] = Counter()
        self._batches = 0
        self.catch_up()

    def catch_up(self) -> None:
        while batch := self._log.get(f"{self._batches + 1:06}", Batch):
            self._batches += 1
            for event in batch.events:
                self._take(event)

    def record(self, *happened: Event) -> None:
        for event in happened:
            self._take(event)
            self.unsaved.append(event)

    def save(self) -> None:
        if self.unsaved:
            try:
                self._log.put(f"{self._batches + 1:06}", Batch(events=tuple(self.unsaved)))
            except FileExistsError as error:
                raise RunStopped("Another process is working on the same run. Let it finish.") from error
            self._batches += 1
            self.unsaved = []

    def spec(self, path: str) -> Spec:
        """A spec with no history yet is not kept, and has the number that it would get."""
        return self.specs.get(path) or Spec(len(self.specs) + 1, path)

    def spec_of(self, run: Run) -> Spec:
        return next(spec for spec in self.specs.values() if any(own is run for own in spec.runs))

    def journal(self, run: str) -> Journal:
        return Journal(self.store).under(f"{run}/journal")

    def _take(self, event: Event) -> None:
        if isinstance(event, Handled):
            self.handled[event.comment] = event
        elif isinstance(event, events.Posted):
            self.posted[event.key] = event.comment
        elif isinstance(event, events.Spent):
            self.spent[event.run] = event.usd
        elif isinstance(event, SpecEvent):
            self._take_for_spec(self.specs.setdefault(event.spec, self.spec(event.spec)), event)
        else:
            self._take_for_run(self.runs[event.run], event)

    def _take_for_run(self, run: Run, event: RunEvent) -> None:
        if isinstance(event, events.Stopped) and event.how != "cancelled" and run.queued:
            self.stops.append((event, run.queued.by))
        if isinstance(event, events.Queued):
            self.spec_of(run).declined = None  # the proposal that a failed revision left standing is approved
        run.take(event)

    def _take_for_spec(self, spec: Spec, event: SpecEvent) -> None:
        match event:
            case events.Requested():
                spec.requested = (spec.requested or Wishes()).then(event.wishes)
                spec.wishes = spec.wishes.then(event.wishes)
            case events.Proposed():
                self._answer_request(spec, None)
                self._propose(spec, event)
            case Declined():
                self._answer_request(spec, event)
            case events.Shown():
                spec.shown_at = event.at
            case events.Renamed():
                spec.path = event.to
                self.specs[event.to] = self.specs.pop(event.spec)
            case Waived():
                spec.waivers[event.blob] = event
            case events.Unwaived():
                del spec.waivers[event.blob]
            case Leased():
                spec.lease = event if event.holder else None

    def _answer_request(self, spec: Spec, declined: Declined | None) -> None:
        if spec.requested is not None and (spec.runs or spec.declined):
            spec.postings += 1
        spec.requested, spec.declined = None, declined

    def _propose(self, spec: Spec, event: events.Proposed) -> None:
        spec.proposals += 1
        spec.shown_at = None
        if run := self.runs.get(event.run):
            run.proposals += 1
            run.use_proposal(event.file)
        else:
            id_for = partial(self._id, event.run)
            run = Run(event.run, event.blob, self.journal(event.run), event.file, id_for)
            self.runs[run.name] = run
            spec.runs.append(run)

    def _id(self, run: str, letter: str, key: str) -> str:
        """Ids are unique across all specs and runs, and never reused."""
        if (run, letter, key) not in self._ids:
            self._issued[letter] += 1
            self._ids[run, letter, key] = f"{letter}{self._issued[letter]}"
        return self._ids[run, letter, key]
