"""A pull request: its files, its conversation and its reviews."""

from collections.abc import Mapping
from datetime import UTC, datetime

from github import GithubException, UnknownObjectException
from github.IssueComment import IssueComment
from github.PullRequest import ReviewComment

from specpanel.bot.connection import Connection
from specpanel.bot.records import ChangedFile, Note, PullRequest


class PullApi(Connection):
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
            return pull.create_review(
                self._repo.get_commit(head), self.clean(body), "COMMENT", placed
            ).html_url
        except GithubException as error:
            if error.status == 422:
                return None
            raise

    def _comment(self, number: int, note_id: int) -> IssueComment:
        return self._repo.get_issue(number).get_comment(note_id)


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
