"""A pull request, as the place of a review."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec
from specpanel.bot import wanted
from specpanel.bot.hub import Hub
from specpanel.bot.reconcile import reconcile
from specpanel.bot.records import ChangedFile, PullRequest
from specpanel.bot.thread import Thread
from specpanel.bot.venue import Venue
from specpanel.context.paths import is_spec
from specpanel.errors import BadInput
from specpanel.git import blob_id

if TYPE_CHECKING:
    from specpanel.app.workspace import Workspace

MOST_FILES = 3000  # GitHub lists no more, so a spec could hide behind them
MOST_SPECS = 50


class PullVenue(Venue):
    def __init__(self, hub: Hub, number: int, pusher: str = "") -> None:
        super().__init__(hub, f"pr-{number}")
        self.number = number
        self._pusher = pusher
        self._files: dict[str, dict[str, ChangedFile]] = {}  # by head
        self._successors: dict[str, str] = {}
        self._blobs: dict[str, bytes] = {}
        self._merge_base = cache(self.api.merge_base)

    @cached_property
    def pull(self) -> PullRequest:
        pull = self.api.pull(self.number)
        # GitHub may take a moment to show our own commit as the head.
        while pull.head in self._successors:
            pull = replace(pull, head=self._successors[pull.head])
        return pull

    @property
    def files(self) -> dict[str, ChangedFile]:
        if self.pull.changed_files > MOST_FILES:
            raise BadInput(
                f"This pull request changes over {MOST_FILES:,} files, more than GitHub lists. Split it."
            )
        if self.pull.head not in self._files:
            self._files[self.pull.head] = {file.path: file for file in self.api.changed_files(self.number)}
        return self._files[self.pull.head]

    @cached_property
    def thread(self) -> Thread:
        cursor = max((handled.at for handled in self.state.handled.values()), default=0)
        return Thread(self.api, self.pull, self.state.posted, cursor)

    @property
    def situation(self) -> Situation:
        return self._situation

    @cached_property
    def _situation(self) -> Situation:
        specs = {
            path: SpecFile(path, file.blob, partial(self._blob, file.blob), file.previous_path)
            for path, file in self.files.items()
            if file.status != "removed" and is_spec(path, self.config) and not self._only_moved(file)
        }
        if len(specs) > MOST_SPECS:
            raise BadInput(
                f"This pull request changes {len(specs)} specs, and {MOST_SPECS} is the limit. Split it."
            )
        return Situation(
            config=self.config,
            specs=specs,
            commit=self.pull.head,
            author=self.pull.author,
            can_write=self.api.can_write,
            closed=self.pull.closed,
            draft=self.pull.draft,
            fork=self.pull.fork,
            cannot_commit=self.cannot_commit,
        )

    def forget(self) -> None:
        self.forget_head()
        self.__dict__.pop("thread", None)

    def forget_head(self) -> None:
        for name in ("pull", "_situation"):
            self.__dict__.pop(name, None)

    def committed(self, commit: str, path: str, text: str) -> None:
        blob = blob_id(text.encode())
        self._blobs[blob] = text.encode()
        self._files[commit] = self.files | {path: replace(self.files[path], blob=blob, patch=None)}
        self._successors[self.pull.head] = commit
        self.pull = replace(self.pull, head=commit)
        self.__dict__.pop("_situation", None)

    def cannot_commit(self) -> str:
        pull = self.pull
        if pull.fork:
            return "the branch is in a fork"
        if self.config.deliver != "commit" and pull.branch == pull.default_branch:
            return "the head is the default branch"
        if self.config.deliver != "commit" and self.api.is_protected(pull.branch):
            return "the branch is protected"
        return ""

    def workspace(self, commit: str = "") -> "Workspace":
        from specpanel.app.workspace import Workspace

        changed = frozenset(self.files)
        return Workspace(
            tree=self.hub.tree("", commit or self.pull.head),
            open_tree=self.hub.tree,
            changed=lambda _: changed,
            previous=self._previous,
            # A record that the pull request brings could say that anything is settled.
            trusts_records=lambda path: path not in changed,
        )

    def reconcile(self, only: Collection[int] = ()) -> None:
        reconcile(self, only)

    def show_progress(self, number: int) -> None:
        if comment := wanted.proposal(self, self.spec(number)):
            self.thread.show(comment)

    def comment_url(self, key: str) -> str:
        comment = self.thread.ours.get(key)
        return f"{self.hub.url('pull', str(self.number))}#issuecomment-{comment}" if comment else ""

    def report_url(self, spec: Spec) -> str:
        run = next((run for run in reversed(spec.runs) if run.reported), None)
        return self.comment_url(wanted.report_key(spec, run)) if run else ""

    def standing_approver(self) -> str:
        pull, pusher = self.pull, self._pusher or self.pull.author
        standing = self.config.approval == "auto" and not (
            pull.fork or pull.draft or pusher.endswith("[bot]")
        )
        return pusher if standing and self.api.can_write(pusher) else ""

    def _only_moved(self, file: ChangedFile) -> bool:
        # GitHub also gives 0 changes for a diff that is too large, so the blobs are compared.
        if file.status != "renamed" or file.changes or not is_spec(file.previous_path, self.config):
            return False
        base = self._merge_base(self.pull.base, self.pull.head)
        before = self.api.file(file.previous_path, base) if base else None
        return before is not None and blob_id(before) == file.blob

    def _previous(self, path: str) -> str | None:
        """From git, because the API would follow a symbolic link and so show the model its target."""
        file = self.files[path]
        old_path = file.previous_path or path
        was_spec = file.status != "added" and is_spec(old_path, self.config)
        base = self._merge_base(self.pull.base, self.pull.head) if was_spec else None
        before = self.hub.tree("", base).read(old_path) if base else None
        return None if before is None else before.decode(errors="replace")

    def _blob(self, blob: str) -> bytes:
        if blob not in self._blobs:
            self._blobs[blob] = self.api.blob(blob)
        return self._blobs[blob]
