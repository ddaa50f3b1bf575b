"""A pull request and its thread, and what people do to them."""

from dataclasses import dataclass, field, replace

from . import events, suggestions
from .objects import NO_COMMIT
from .records import Reaction, Record, locked


@dataclass
class Comment(Record):
    pull: "Pull" = field(repr=False)
    body: str
    updated_at: int
    earlier_bodies: list[str] = field(default_factory=list, repr=False)
    reaction_log: list[Reaction] = field(default_factory=list, repr=False)

    @property
    def hub(self):
        return self.pull.hub

    @property
    def reactions(self):
        return [reaction.content for reaction in self.reaction_log]

    @locked
    def event(self, action="created"):
        return events.issue_comment(self, action)


class Pull:
    """Set `conflicted` for a merge conflict, and `omit_patches` for a diff too large to show."""

    def __init__(self, repo, number, head_repo, branch, base, user, draft):
        self.hub = repo.hub
        self.id = self.hub.next_id()
        self.repo = repo
        self.number = number
        self.head_repo = head_repo
        self.head_owner = head_repo.owner
        self.branch = branch
        self.base = base
        self.user = self.pusher = user
        self.draft = draft
        self.conflicted = self.omit_patches = False
        self.created_at = self.hub.clock.advance()
        self.closed_at = self.merge_sha = self.head = None
        self.thread = {}
        self.reviews = []
        self._take_head()

    def __repr__(self):
        return f"Pull({self.repo.full_name}#{self.number})"

    def _take_head(self):
        # Like GitHub's, `base_sha` follows the base branch only when the head moves.
        self.base_sha = self.repo.head(self.base)
        self.previous_head = self.head or self.base_sha
        self.head = self.head_repo.head(self.branch)
        self.repo.store.set_ref(f"refs/pull/{self.number}/head", self.head)

    def follow(self, push):
        if self.closed_at:
            return
        if push.after == NO_COMMIT:
            self.close()
        else:
            self.pusher = push.user
            self._take_head()

    @property
    def from_fork(self):
        return self.head_repo is not self.repo

    def changes(self, head=None):
        store, head = self.repo.store, head or self.head
        changes = store.changes(store.merge_base(self.base_sha, head), head)
        return [replace(change, patch=None, hunks=[]) for change in changes] if self.omit_patches else changes

    @property
    @locked
    def commits(self):
        """The pull request's own commits, newest first."""
        return self.repo.store.log(self.head, since=self.base_sha)

    def merge_commit(self):
        store, base = self.repo.store, self.repo.head(self.base)
        tree, message = store.merged_tree(base, self.head), f"Merge pull request #{self.number}"
        return store.write_commit(tree, [base, self.head], message, self.user, self.created_at, signed=True)

    def push(self, files, force=False, message="Update files", by=None):
        return self.head_repo.push(self.branch, files, message, force, by or self.user.login)

    def read(self, path):
        return self.repo.read(self.head, path)

    @locked
    def comment(self, login, body, bot=False):
        user = self.hub.user(login.removesuffix("[bot]") + "[bot]" if bot else login)
        return self._add_comment(user, body, self.hub.clock.advance())

    @locked
    def chatter(self, count, login="bystander"):
        """Add `count` ordinary comments, all in one second."""
        user, now = self.hub.user(login), self.hub.clock.advance()
        return [self._add_comment(user, f"Remark {number}.", now) for number in range(count)]

    def _add_comment(self, user, body, now):
        comment = Comment(self.hub.next_id(), user, now, self, body, updated_at=now)
        self.thread[comment.id] = comment
        return comment

    @locked
    def edit_comment(self, comment, body):
        comment.earlier_bodies.append(comment.body)
        comment.body, comment.updated_at = body, self.hub.clock.advance(5)

    @locked
    def delete_comment(self, comment):
        del self.thread[comment.id]
        self.hub.clock.advance()

    @property
    def comments(self):
        return list(self.thread.values())

    @property
    def bot_comments(self):
        return [comment for comment in self.comments if comment.user.is_bot]

    @property
    def review_comments(self):
        return [comment for review in self.reviews for comment in review.comments]

    @property
    def status(self):
        """The latest `specpanel` status on the head, or None."""
        ours = [status for status in self.repo.statuses(self.head) if status.context == "specpanel"]
        return ours[-1] if ours else None

    @locked
    def accept_suggestions(self, which=all, by=None):
        """Commit one batch: all open suggestions, or those at the indices `which` among them."""
        published = [comment for r in self.reviews if r.state != "PENDING" for comment in r.comments]
        offered = [c for c in published if not c.accepted and suggestions.text_of(c) is not None]
        batch = offered if which is all else [offered[index] for index in which]
        sha = self.push(suggestions.apply(self, batch), message="Apply suggestions from code review", by=by)
        for comment in batch:
            comment.accepted = True
        return sha

    @locked
    def close(self):
        self.closed_at = self.hub.clock.advance()

    @locked
    def reopen(self):
        self.closed_at = None
        self._take_head()

    @locked
    def merge(self, by="maintainer"):
        self.merge_sha = self.merge_commit()
        self.close()
        self.repo.move(f"refs/heads/{self.base}", self.merge_sha, self.hub.user(by))
        return self.merge_sha

    def ready(self):
        self.draft = False

    @locked
    def delete_fork(self):
        assert self.from_fork, "the head is not in a fork"
        del self.hub.repos[self.head_repo.full_name.lower()]
        self.head_repo = None

    @locked
    def event(self, action="opened", by=None):
        sender = self.pusher if action == "synchronize" else self.user
        return events.pull_request(self, action, self.hub.user(by) if by else sender)
