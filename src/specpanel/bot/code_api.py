"""A repository's files, commits and branches."""

import base64
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from itertools import islice

from github import GithubException, UnknownObjectException

from specpanel.bot.connection import Connection
from specpanel.bot.retry import is_passing
from specpanel.errors import RunStopped

_COMMIT = (
    "mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }"
)


class HeadMoved(RunStopped):
    """Someone pushed since we looked."""


class CommitRefused(RunStopped):
    """The branch's rules, or the token's permissions, allow no commit."""


class CodeApi(Connection):
    def file(self, path: str, commit: str = "") -> bytes | None:
        """With no commit, from the default branch. It follows symbolic links, so it is not for sources."""
        try:
            found = self._repo.get_contents(path, ref=commit) if commit else self._repo.get_contents(path)
            if isinstance(found, list):
                return None
            return found.decoded_content if found.encoding == "base64" else self.blob(found.sha)
        except UnknownObjectException:
            return None

    def blob(self, blob: str) -> bytes:
        return base64.b64decode(self._repo.get_git_blob(blob).content)

    def merge_base(self, base: str, head: str) -> str | None:
        try:
            return self._repo.compare(base, head).merge_base_commit.sha
        except UnknownObjectException:
            return None

    def commit_with(self, trailer: str, head: str) -> str | None:
        """A recent commit whose message has this line."""
        recent = islice(self._repo.get_commits(sha=head), 100)
        return next((made.sha for made in recent if trailer in made.commit.message.split("\n")), None)

    def commit(self, branch: str, head: str, headline: str, body: str, files: Mapping[str, str]) -> str:
        additions = [
            {"path": path, "contents": base64.b64encode(text.encode()).decode()}
            for path, text in files.items()
        ]
        given = {
            "branch": {"repositoryNameWithOwner": self.repository, "branchName": branch},
            "expectedHeadOid": head,
            "message": {"headline": headline, "body": body},
            "fileChanges": {"additions": additions},
        }
        try:
            return str(self._graphql(_COMMIT, {"input": given})["createCommitOnBranch"]["commit"]["oid"])
        except GithubException as error:
            faults = error.data.get("errors") if isinstance(error.data, dict) else None
            if is_passing(error) or not (faults or error.status == 404):
                raise
            fault = faults[0] if faults else {"message": "the branch is gone"}
            refusal = HeadMoved if fault.get("type") == "STALE_DATA" else CommitRefused
            raise refusal(fault["message"]) from error

    def branch_head(self, branch: str) -> str | None:
        try:
            return self._repo.get_git_ref(f"heads/{branch}").object.sha
        except UnknownObjectException:
            return None

    def create_branch(self, branch: str, commit: str) -> None:
        try:
            self._repo.create_git_ref(f"refs/heads/{branch}", commit)
        except GithubException as error:
            if error.status != 422:
                raise
            if not self.branch_head(branch):
                raise CommitRefused(f"the branch {branch} cannot be created") from error

    @cached_property
    def is_protected(self) -> Callable[[str], bool]:
        return cache(self._is_protected)

    def _is_protected(self, branch: str) -> bool:
        try:
            return self._repo.get_branch(branch).protected
        except UnknownObjectException:
            return False
