"""The journal on GitHub: a ref with a history of its own, moved only by compare-and-swap."""

import random
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from specpanel.app.events import Filed, Proposed, RunEvent
from specpanel.app.run import Run
from specpanel.app.state import State
from specpanel.bot.remote import Remote
from specpanel.context.tree import GitTree
from specpanel.errors import GitFailed, RunStopped
from specpanel.journal.stores import MemoryStore

T = TypeVar("T")
MOST_RACES = 60
_COMMIT_HEADER = b"commit refs/next\nmark :1\ncommitter specpanel <> now\ndata 13\nSave progress\n"


class StateRef:
    def __init__(self, remote: Remote, name: str, file_run: Callable[[Run], None]) -> None:
        self.name = f"refs/specpanel/{name}"
        self._remote = remote
        self._file_run = file_run
        self._store = MemoryStore()
        self._saved: set[str] = set()
        self._tip = ""
        self._state: State | None = None

    @property
    def state(self) -> State:
        """As of the last fetch or push. Change it only inside `change`."""
        self._state = self._state or self._fetch_state()
        return self._state

    def refresh(self) -> None:
        try:
            tip = self._remote.fetch(self.name)
        except GitFailed as error:
            if "couldn't find remote ref" in str(error):
                return
            raise
        if tip != self._tip:
            tree = GitTree(self._remote.git, tip)
            new = [path for path in tree.files() if path.endswith(".json") and path not in self._saved]
            self._take(tip, dict(tree.read_many(new)))
            if self._state:
                self._state.catch_up()

    def change(self, decide: Callable[[State], T]) -> T:
        """Save what `decide` records, with any new model steps. If another writer was first, decide again."""
        for race in range(MOST_RACES):
            state, parent, saved = self.state, self._tip, False
            try:
                result = decide(state)
                tip, files = self._commit_decision(state)
                refusal = self._push(tip, files)
                saved = refusal is None
            finally:
                if not saved:
                    self._roll_back()
            if refusal is None:
                return result
            self._state = self._fetch_state()
            if any(self._store.read(path) == data for path, data in _log_of(files).items()):
                return result  # only the reply was lost
            if self._tip == parent:
                raise refusal
            time.sleep(random.uniform(0, min(race * 0.1, 2)))
        raise RunStopped(f"Other jobs kept changing {self.name} first.")

    def _fetch_state(self) -> State:
        self.refresh()
        return State(self._store)

    def _commit_decision(self, state: State) -> tuple[str, dict[str, bytes]]:
        touched = dict.fromkeys(
            event.run for event in state.unsaved if isinstance(event, RunEvent | Proposed)
        )
        for name in touched:
            self._file_run(state.runs[name])
        tip, files = self._tip, self._store.unsaved()
        if touched:
            # A commit cannot hold its own id, so the link to these files comes in a second one.
            tip = self._commit(tip, files)
            state.record(*(Filed(run=name, commit=tip) for name in touched))
        state.save()
        log = _log_of(self._store.unsaved())
        return self._commit(tip, log if touched else files | log) if files or log else tip, files | log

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


def _log_of(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path.startswith("log/")}
