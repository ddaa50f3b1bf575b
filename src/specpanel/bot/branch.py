"""A pushed commit, as the place of a review. The revision goes to a branch of its own."""

from collections.abc import Collection
from functools import cached_property
from urllib.parse import quote

from specpanel.app.delivery import intend, record_files, revised_text
from specpanel.app.events import Sent
from specpanel.app.run import Run
from specpanel.app.situation import Situation, SpecFile
from specpanel.app.state import Spec
from specpanel.app.workspace import Workspace
from specpanel.bot.code_api import CommitRefused
from specpanel.bot.hub import Hub
from specpanel.bot.pushed import Push
from specpanel.bot.thread import digest
from specpanel.bot.venue import Venue
from specpanel.render.context import Delivered, Place
from specpanel.render.escape import code, link
from specpanel.review.subject import spec_slug
from specpanel.spec.hunks import unified_diff

BRANCH_PREFIX = "specpanel/"


class BranchVenue(Venue):
    """One text of one spec has one state ref, so it is reviewed once however often it is pushed."""

    def __init__(self, hub: Hub, push: Push, file: SpecFile) -> None:
        super().__init__(hub, f"spec-{digest(file.path, file.blob)}")
        self.push, self.file = push, file

    @property
    def situation(self) -> Situation:
        return Situation(self.config, {self.file.path: self.file}, self.push.commit)

    def forget(self) -> None:
        """A commit does not change."""

    def workspace(self, commit: str = "") -> Workspace:
        def previous(path: str) -> str | None:
            before = self.hub.tree("", self.push.before).read(path) if self.push.before else None
            return None if before is None else before.decode(errors="replace")

        return Workspace(
            self.hub.tree("", commit or self.push.commit),
            self.hub.tree,
            lambda _: self.push.changed,
            previous,
        )

    def place(self, run: Run | None = None) -> Place:
        return super().place(run).but(command_prefix="")

    def reconcile(self, only: Collection[int] = ()) -> None:
        spec = self.state.spec(self.file.path)
        if spec.runs and not spec.working and not self.held_by_another(spec) and spec.runs[-1].undelivered:
            self._deliver(spec.runs[-1].name)

    def show_progress(self, number: int) -> None:
        """There is no comment to show it in."""

    def report_url(self, spec: Spec) -> str:
        return (
            f"{self.place(spec.runs[-1]).run_url}/report.md" if spec.runs and spec.runs[-1].reported else ""
        )

    def standing_approver(self) -> str:
        return self.push.approver

    def _deliver(self, name: str) -> None:
        tree = self.workspace().tree
        self.ref.change(lambda state: state.record(intend(state.runs[name], self.file, tree.exists)))
        run = self.state.runs[name]
        assert run.intent
        path, head = self.file.path, self.file.text or ""
        revised = revised_text(run, head)
        try:
            delivered = self._send_branch(run, revised)
        except CommitRefused as refusal:  # the review was paid for, so its edits go into the report
            because = f"no branch could take the revision: {refusal}"
            self.runner.annotate("warning", f"The edits are only in the summary, because {because}", path)
            delivered = Delivered(how="none", because=because, rest=unified_diff(path, head, revised))
        receipt = Sent(run=name, number=run.intent.number, delivered=delivered)
        self.ref.change(lambda state: state.record(receipt))

    def _send_branch(self, run: Run, text: str) -> Delivered:
        branch, commit = self._branch_for(run)
        if not commit:
            files = record_files(run, self.place(run)) | {self.file.path: text}
            commit = self.commit(run, branch, self.push.commit, files)
        url = self.hub.url("compare", f"{quote(self.push.branch)}...{quote(branch)}")
        compare = link("Compare the revision", url)
        said = f"specpanel reviewed {code(self.file.path)}. {compare}, which is on {code(branch)}."
        self.api.comment_on_commit(self.push.commit, f"<!-- {self.trailer(run)} -->", said)
        return Delivered(how="branch", url=url, records=self.record_links(run, commit))

    def _branch_for(self, run: Run) -> tuple[str, str | None]:
        """The branch, and our commit if it is there already. A branch that holds other work is left alone."""
        for branch in self._branch_names:
            head = self.api.branch_head(branch)
            if head is None:
                self.api.create_branch(branch, self.push.commit)
            if head in (None, self.push.commit):
                return branch, None
            if commit := self.api.commit_with(self.trailer(run), branch):
                return branch, commit
        raise CommitRefused(f"{' and '.join(self._branch_names)} hold other work")

    @cached_property
    def _branch_names(self) -> tuple[str, str]:
        name = BRANCH_PREFIX + spec_slug(self.file.path)
        return name, f"{name}-{self.name.removeprefix('spec-')[:7]}"
