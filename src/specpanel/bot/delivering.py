"""Delivering a revision to a pull request: one commit, or one review of suggestions."""

import time
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from specpanel.app.delivery import PATCH, carry_over, intend, overtaken_ids, record_files, revised_text
from specpanel.app.events import Owed, Sent
from specpanel.app.run import Run
from specpanel.app.situation import SpecFile
from specpanel.app.state import State
from specpanel.bot.code_api import CommitRefused, HeadMoved
from specpanel.context.tree import Tree
from specpanel.errors import RunStopped
from specpanel.render.comments import suggestion_comment, suggestions_review
from specpanel.render.context import Delivered
from specpanel.spec.hunks import Suggestion, line_range, suggestions, unified_diff

if TYPE_CHECKING:
    from specpanel.bot.pull import PullVenue

MOST_TRIES = 30
MOST_SUGGESTIONS = 30  # larger reviews are known to fail


class Courier:
    """The intent is saved before acting, and what is there is looked at before acting again."""

    def __init__(self, venue: "PullVenue", number: int) -> None:
        self._venue, self._number = venue, number
        self._refusal = ""

    def deliver(self) -> None:
        venue = self._venue
        for tries in range(MOST_TRIES):
            run = self._undelivered()
            if not run:
                return
            try:
                receipt = self._already_made(run) or self._make()
            except HeadMoved:
                time.sleep(min(tries * 0.2, 2))
                venue.forget_head()
            except CommitRefused as refusal:
                self._refusal = f"GitHub refused the commit ({refusal})"
            else:
                self._take_receipt(receipt)
        raise RunStopped("The branch kept moving, so the revision could not be delivered.")

    def _undelivered(self) -> Run | None:
        spec = self._venue.spec(self._number)
        if spec.working or self._venue.held_by_another(spec):
            return None
        return spec.undelivered

    def _take_receipt(self, receipt: Sent | None) -> None:
        def record(state: State) -> None:
            if receipt and (intent := state.runs[receipt.run].intent) and intent.number == receipt.number:
                state.record(receipt)

        self._venue.ref.change(record)

    def _already_made(self, run: Run) -> Sent | None:
        venue = self._venue
        if run.intent and run.intent.how == "commit":
            commit = venue.api.commit_with(venue.trailer(run), venue.pull.head)
            return self._commit_receipt(run, commit) if commit else None
        return None

    def _make(self) -> Sent | None:
        venue = self._venue
        tree = venue.hub.tree("", venue.pull.head)
        file = self._file(tree)
        run = venue.ref.change(lambda state: self._intend(state, tree, file))
        if not run or not run.intent:
            return None
        if run.intent.how != "commit" or not file or not file.text:
            return self._suggest(run, file)
        text = revised_text(run, file.text)
        files = record_files(run, venue.place(run)) | ({file.path: text} if text != file.text else {})
        commit = venue.commit(run, venue.pull.branch, venue.pull.head, files)
        venue.committed(commit, file.path, text)
        return self._commit_receipt(run, commit)

    def _file(self, tree: Tree) -> SpecFile | None:
        """From git and not from the list of changed files, which may be of another head."""
        path = self._venue.spec(self._number).path
        data = tree.read(path) if path in self._venue.situation.specs else None
        return None if data is None else SpecFile.holding(path, data)

    def _intend(self, state: State, tree: Tree, file: SpecFile | None) -> Run | None:
        venue, run = self._venue, self._undelivered()
        if not run:
            return None
        why_not = venue.cannot_commit if run.to_deliver.commit else venue.situation.suggest_because
        because = self._refusal or why_not()
        intent = intend(run, file, tree.exists, because if file else "")
        folders = {str(PurePosixPath(path).parent) for path in intent.records.values()}
        if intent.how == "commit" and any(tree.is_symlink(name) or name in tree.files() for name in folders):
            intent = intent.but(
                how="suggestions", because="a file stands where the records' folder should be"
            )
        if venue.pull.closed:
            intent = intent.but(how="none", because="the pull request is closed")
        if intent != run.intent:
            state.record(intent)
            if intent.how != "commit":
                self._file_for_linking(state, run, file)
        return run

    def _file_for_linking(self, state: State, run: Run, file: SpecFile | None) -> None:
        """What cannot be committed is kept in the state ref."""
        assert run.intent
        records = record_files(run, self._venue.place(run))
        files = {f"records/{kind}.md": records[path] for kind, path in run.intent.records.items()}
        head, revised = self._whole_revision(run, file)
        files[PATCH] = unified_diff(self._venue.spec(self._number).path, head, revised)
        for name, text in files.items():
            state.store.replace(f"{run.name}/{name}", text.encode())

    def _whole_revision(self, run: Run, file: SpecFile | None) -> tuple[str, str]:
        """The spec, and the spec with all that it lacks, whether or not that was suggested before."""
        assert run.review and run.intent
        ledger = run.review.ledger
        if not file or not file.text:
            return ledger.base, ledger.text
        owed = run.intent.owed.but(add=tuple(edit.key for edit in ledger.applied))
        return file.text, carry_over(ledger, file.text, owed, run.committed).text

    def _commit_receipt(self, run: Run, commit: str) -> Sent:
        assert run.intent
        delivered = Delivered(
            how="commit",
            url=self._venue.hub.url("commit", commit),
            records=self._venue.record_links(run, commit),
            overtaken=overtaken_ids(run),
            checks_wait=self._venue.api.account.wrote("github-actions[bot]"),
        )
        return Sent(run=run.name, number=run.intent.number, delivered=delivered)

    def _suggest(self, run: Run, file: SpecFile | None) -> Sent:
        assert run.intent
        intent, venue, folder = run.intent, self._venue, self._venue.place(run).run_url
        path, (head, revised) = venue.spec(self._number).path, self._whole_revision(run, file)
        patch = venue.files[path].patch if intent.how != "none" else None
        new, _ = suggestions(head, revised_text(run, head), patch) if patch else ([], head)
        url = self._review(run, path, head, new) if 0 < len(new) <= MOST_SUGGESTIONS else None
        _, rest = suggestions(head, revised, patch if url or not new else None)
        url = url or next((sent.url for sent in reversed(run.deliveries) if sent.how != "commit"), "")
        patch_url = venue.hub.url("raw", run.files_commit, quote(run.name), PATCH)
        can_commit = not (self._refusal or venue.cannot_commit())
        delivered = Delivered(
            how=intent.how,
            because=intent.because,
            url=url,
            records=tuple((path, f"{folder}/records/{kind}.md") for kind, path in intent.records.items()),
            rest=unified_diff(path, head, rest),
            patch_url=patch_url if head != revised else "",
            overtaken=overtaken_ids(run),
            can_commit=can_commit,
        )
        if intent.how == "suggestions" and not url and head != revised:
            because = f"{intent.because}, and GitHub cannot take these edits as suggestions."
            if can_commit:
                because += f" {venue.situation.command('apply')} commits them."
            delivered = delivered.but(how="none", because=because)
        return Sent(run=run.name, number=intent.number, delivered=delivered)

    def _review(self, run: Run, path: str, head: str, made: list[Suggestion]) -> str | None:
        assert run.review and run.intent
        venue, ledger = self._venue, run.review.ledger
        marker = f"<!-- {venue.trailer(run)} -->"
        if url := venue.api.review_with(venue.number, marker):
            return url
        lines_of = {
            key: line_range(head, carry_over(ledger, head, Owed(add=(key,)), run.committed).text)
            for key in run.intent.owed.add
        }
        comments = {}
        for suggestion in made:
            lines = range(suggestion.first_line, suggestion.last_line + 1)
            edits = [edit for edit in ledger.edits if _meet(lines, lines_of.get(edit.key, ()))]
            comments[lines] = suggestion_comment(suggestion.text, edits, venue.place(run))
        body = f"{marker}\n{suggestions_review(path, len(made))}"
        return venue.api.review(venue.number, venue.pull.head, body, path, comments)


def _meet(lines: range, changed: Iterable[tuple[int, int]]) -> bool:
    return any(first < lines.stop and last >= lines.start for first, last in changed)
