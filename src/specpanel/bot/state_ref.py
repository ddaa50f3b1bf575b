"""The journal on GitHub: a ref with a history of its own, moved only by compare-and-swap."""

import random
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Protocol, TypeVar

from specpanel.app.events import (
    Event,
    Filed,
    Granted,
    Intended,
    Proposed,
    Queued,
    RunEvent,
    Sent,
    Spent,
    Started,
)
from specpanel.app.run import Run
from specpanel.app.state import State
from specpanel.bot.remote import Remote
from specpanel.context.tree import GitTree
from specpanel.errors import GitFailed, RunStopped
from specpanel.journal.stores import MemoryStore

T = TypeVar("T")
MOST_RACES = 60
_COMMIT_HEADER = b"commit refs/next\nmark :1\ncommitter specpanel <> now\ndata 13\nSave progress\n"


class Writer(Protocol):
    """The job whose decisions are saved."""

    def forfeited(self) -> list[Run]:
        """The runs that were taken from it, whose model steps are now another's to write."""

    def claim_queued(self, state: State) -> None: ...

    def file_run(self, run: Run) -> None: ...


class StateRef:
    def __init__(self, remote: Remote, name: str, writer: Writer) -> None:
        self.name = f"refs/specpanel/{name}"
        self._remote, self._writer = remote, writer
        self._store = MemoryStore()
        self._saved: set[str] = set()
        self._just_started: set[str] = set()  # runs whose readable files do not say so yet
        self._tip = ""
        self._state: State | None = None
        self._ahead: Future[str] | None = None

    @property
    def state(self) -> State:
        """As of the last fetch or push. Change it only inside `change`."""
        if not self._state:
            self.refresh()
            self._state = State(self._store)
        return self._state

    def fetch_ahead(self) -> None:
        """Start the first fetch, for a caller that has other questions for GitHub meanwhile."""
        self._ahead = ThreadPoolExecutor(1).submit(self._remote.fetch, self.name, depth=0)

    def refresh(self) -> None:
        if ahead := self._ahead:
            wait([ahead])  # If this is interrupted, the next fetch must still not run beside it.
            self._ahead = None
        try:
            tip = ahead.result() if ahead else self._remote.fetch(self.name, depth=0)
        except GitFailed as error:
            if "couldn't find remote ref" in str(error):
                return
            raise
        if tip != self._tip:
            tree = GitTree(self._remote.git, tip)
            new = [path for path in tree.files() if path.endswith(".json") and path not in self._saved]
            # The other writer may have replaced a readable file, so our copy no longer tells what is there.
            unknown = {path: b"" for path in self._saved if not path.endswith(".json")}
            self._take(tip, unknown | dict(tree.read_many(new)))
            if self._state:
                self._state.catch_up()

    def change(self, decide: Callable[[State], T]) -> T:
        """Save what `decide` records, with any new model steps. If another writer was first, decide again."""
        for race in range(MOST_RACES):
            state, parent, saved = self.state, self._tip, False
            try:
                forfeited = tuple(f"{run.journal.prefix}steps/" for run in self._writer.forfeited())
                result = decide(state)
                tip, files = self._commit_decision(state, forfeited)
                refusal = self._push(tip, files)
                saved = refusal is None
            finally:
                if not saved:
                    self._roll_back()
            if refusal is None:
                return result
            self.refresh()
            if any(self._store.read(path) == data for path, data in _log_of(files).items()):
                # Only the reply was lost. The result may hold parts of this state, so it is the one to keep.
                state.catch_up()
                self._state = state
                return result
            self._state = State(self._store)
            if self._tip == parent:
                raise refusal
            time.sleep(random.uniform(0, min(race * 0.1, 2)))
        raise RunStopped(f"Other jobs kept changing {self.name} first.")

    def _commit_decision(self, state: State, left_out: tuple[str, ...]) -> tuple[str, dict[str, bytes]]:
        self._writer.claim_queued(state)
        spending = {event.run for event in state.unsaved if isinstance(event, Spent)} & self._just_started
        touched = dict.fromkeys([*filter(None, map(_run_to_file, state.unsaved)), *sorted(spending)])
        self._just_started |= {event.run for event in state.unsaved if isinstance(event, Started)}
        self._just_started -= spending
        for name in touched:
            self._writer.file_run(state.runs[name])
        files = {path: data for path, data in self._store.unsaved().items() if not path.startswith(left_out)}
        tip, rest = self._tip, files
        if touched:
            # A commit cannot hold its own id, so the link to these files comes in a second one.
            tip, rest = self._commit(tip, files), {}
            state.record(*(Filed(run=name, commit=tip) for name in touched))
        state.save()
        log = _log_of(self._store.unsaved())
        return self._commit(tip, rest | log), files | log

    def _push(self, tip: str, files: Mapping[str, bytes]) -> GitFailed | None:
        """Git refuses a push that is no fast-forward, which makes this a compare-and-swap."""
        try:
            if files:
                self._remote.git.run("push", "--quiet", self._remote.url, f"{tip}:{self.name}")
        except GitFailed as refusal:
            return refusal
        self._take(tip, files)
        return None

    def _commit(self, parent: str, files: Mapping[str, bytes]) -> str:
        if not files:
            return parent
        stream = [_COMMIT_HEADER]
        stream += [f"from {parent}\n".encode()] if parent else []
        stream += [
            b"M 100644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data), data)
            for path, data in files.items()
        ]
        arguments = ("fast-import", "--quiet", "--force", "--date-format=now")
        return self._remote.git.text(*arguments, stdin=b"".join([*stream, b"\nget-mark :1\n"]))

    def _take(self, tip: str, files: Mapping[str, bytes]) -> None:
        self._store.mark_saved(files)
        self._saved.update(files)
        self._tip = tip

    def _roll_back(self) -> None:
        """Forget the decision and what was derived from it. Model steps were paid for, and stay."""
        self._store.discard(lambda path: "/journal/" not in path)
        self._state = None


def _run_to_file(event: Event) -> str:
    """The run whose readable files this changes, if any. Most deliveries change none."""
    if isinstance(event, Granted | Queued | Started):
        return ""  # filed with the first spending, once the calls are under way
    if isinstance(event, Intended) and event.how == "commit":
        return ""
    if isinstance(event, Sent) and not event.delivered.overtaken:
        return ""
    return event.run if isinstance(event, RunEvent | Proposed) else ""


def _log_of(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path.startswith("log/")}
