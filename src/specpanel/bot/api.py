"""One repository on GitHub, through PyGithub. Nothing here retries: a repeated write could act twice."""

import base64
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, cached_property
from itertools import islice
from typing import Any

from github import Auth, Github, GithubException, GithubIntegration, UnknownObjectException
from github.IssueComment import IssueComment
from github.PullRequest import ReviewComment

from specpanel.bot.records import Account, ChangedFile, Note, PullRequest, Status
from specpanel.bot.retry import is_passing
from specpanel.bot.runner import Runner
from specpanel.errors import BadInput, RunStopped

CONTEXT = "specpanel"
STATUS_CHARACTERS = 140
_COMMIT = (
    "mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }"
)


class HeadMoved(RunStopped):
    """Someone pushed since we looked."""


class CommitRefused(RunStopped):
    """The branch's rules, or the token's permissions, allow no commit."""


def token_for(runner: Runner) -> str:
    """The App's token if there is an App, else the job's."""
    app, key = runner.get("SPECPANEL_APP_ID"), runner.get("SPECPANEL_APP_PRIVATE_KEY")
    if not (app and key):  # a fork's run has the id, and no secrets
        if token := runner.get("GITHUB_TOKEN"):
            return token
        raise BadInput("GITHUB_TOKEN is not set. Pass it as the input `github-token`.")
    from jwt import PyJWTError

    owner, name = runner.repository.split("/")
    try:
        apps = GithubIntegration(auth=Auth.AppAuth(app, key), **_client_options(runner))
        token = apps.get_access_token(apps.get_repo_installation(owner, name).id).token
    except (GithubException, PyJWTError) as error:
        if is_passing(error):
            raise
        raise BadInput(
            f"The App {app} got no token for {runner.repository}. Check `app-id` and its private key, "
            "and that the App is installed on this repository."
        ) from error
    runner.secrets.append(token)
    return token


def _client_options(runner: Runner) -> dict[str, Any]:
    return {
        "base_url": runner.get("GITHUB_API_URL", "https://api.github.com").rstrip("/"),
        "per_page": 100,
        "timeout": 30,
        "retry": None,
        "seconds_between_requests": None,
        "seconds_between_writes": None,
        "api_version": "2022-11-28",
    }


class Api:
    """Use it from one thread at a time."""

    def __init__(self, runner: Runner, token: str, repository: str) -> None:
        self.repository = repository
        self.clean = runner.clean
        self._client = Github(auth=Auth.Token(token), lazy=True, **_client_options(runner))
        self._repo = self._client.get_repo(repository)
        self.can_write = cache(self._can_write)
        self.is_protected = cache(self._is_protected)

    @cached_property
    def account(self) -> Account:
        viewer = self._graphql("query { viewer { login databaseId } }", {})["viewer"]
        return Account(viewer["login"], viewer["databaseId"])

    @property
    def is_private(self) -> bool:
        return self._repo.private

    def pull(self, number: int) -> PullRequest:
        pull = self._repo.get_pull(number)
        return PullRequest(
            number=number,
            author=pull.user.login,
            head=pull.head.sha,
            branch=pull.head.ref,
            base=pull.base.sha,
            default_branch=pull.base.repo.default_branch,
            fork=not pull.head.repo or pull.head.repo.id != pull.base.repo.id,
            draft=pull.draft,
            closed=pull.state != "open",
            comments=pull.comments,
            changed_files=pull.changed_files,
        )

    def changed_files(self, number: int) -> list[ChangedFile]:
        return [
            ChangedFile(f.filename, f.sha, f.status, f.previous_filename or "", f.changes, f.patch)
            for f in self._repo.get_pull(number).get_files()
        ]

    def file(self, path: str, commit: str = "") -> bytes | None:
        """With no commit, from the default branch. It follows symbolic links, so use it on no PR's head."""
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
            raise (HeadMoved if fault.get("type") == "STALE_DATA" else CommitRefused)(
                fault["message"]
            ) from error

    def branch_head(self, branch: str) -> str | None:
        try:
            return self._repo.get_git_ref(f"heads/{branch}").object.sha
        except UnknownObjectException:
            return None

    def create_branch(self, branch: str, commit: str) -> None:
        self._repo.create_git_ref(f"refs/heads/{branch}", commit)

    def notes(self, number: int, since: float = 0) -> list[Note]:
        issue = self._repo.get_issue(number)
        listed = issue.get_comments(datetime.fromtimestamp(since, UTC)) if since else issue.get_comments()
        return [_note(comment) for comment in listed]

    def note(self, number: int, note_id: int) -> Note | None:
        try:
            return _note(self._comment(number, note_id))
        except UnknownObjectException:
            return None

    def post(self, number: int, body: str) -> Note:
        return _note(self._repo.get_issue(number).create_comment(self.clean(body)))

    def edit(self, number: int, note_id: int, body: str) -> Note | None:
        """None if it has been deleted."""
        comment = self._comment(number, note_id)
        try:
            comment.edit(self.clean(body))
        except UnknownObjectException:
            return None
        return _note(comment)

    def delete(self, number: int, note_id: int) -> None:
        try:
            self._comment(number, note_id).delete()
        except UnknownObjectException:
            return

    def react(self, number: int, note_id: int) -> None:
        self._comment(number, note_id).create_reaction("eyes")

    def review_with(self, number: int, marker: str) -> str | None:
        reviews = (
            review for review in self._repo.get_pull(number).get_reviews() if review.body.startswith(marker)
        )
        return next((review.html_url for review in reviews if self.account.wrote(review.user.login)), None)

    def review(
        self, number: int, head: str, body: str, path: str, comments: Mapping[range, str]
    ) -> str | None:
        """None if GitHub cannot place one of the comments, which makes it refuse them all."""
        placed: list[ReviewComment] = []
        for lines, text in comments.items():
            placed.append({"path": path, "body": self.clean(text), "line": lines[-1], "side": "RIGHT"})
            if len(lines) > 1:
                placed[-1] |= {"start_line": lines[0], "start_side": "RIGHT"}
        try:
            pull = self._repo.get_pull(number)
            return pull.create_review(self._repo.get_commit(head), body, "COMMENT", placed).html_url
        except GithubException as error:
            if error.status == 422:
                return None
            raise

    def set_status(self, commit: str, wanted: Status, context: str = CONTEXT) -> bool:
        """Whether it had to be changed."""
        # GitHub refuses characters beyond 16 bits here.
        words = "".join(
            letter for letter in " ".join(self.clean(wanted.description).split()) if letter < "\U00010000"
        )
        words = words.replace("`", "")[:STATUS_CHARACTERS]
        target = self._repo.get_commit(commit)
        latest = next((status for status in target.get_statuses() if status.context == context), None)
        if latest and (latest.state, latest.description) == (wanted.state, words):
            return False
        target.create_status(wanted.state, wanted.url, words, context)
        return True

    def comment_on_commit(self, commit: str, marker: str, body: str) -> None:
        target = self._repo.get_commit(commit)
        if not any(
            c.body.startswith(marker) and self.account.wrote(c.user.login) for c in target.get_comments()
        ):
            target.create_comment(f"{marker}\n{self.clean(body)}")

    def _comment(self, number: int, note_id: int) -> IssueComment:
        return self._repo.get_issue(number).get_comment(note_id)

    def _can_write(self, login: str) -> bool:
        try:
            return self._repo.get_collaborator_permission(login) in ("write", "admin")
        except GithubException as error:
            if is_passing(error):
                raise
            return False

    def _is_protected(self, branch: str) -> bool:
        try:
            return self._repo.get_branch(branch).protected
        except UnknownObjectException:
            return False

    def _graphql(self, query: str, variables: dict[str, Any]) -> Any:
        return self._client.requester.graphql_query(query, variables)[1]["data"]


def _note(comment: IssueComment) -> Note:
    user = comment.user
    return Note(
        id=comment.id,
        author=user.login if user else "ghost",
        by_bot=bool(user and user.type == "Bot"),
        body=comment.body or "",
        created=comment.created_at.timestamp(),
        updated=comment.updated_at.timestamp(),
    )
