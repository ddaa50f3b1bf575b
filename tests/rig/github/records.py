"""The plain things that a repository holds."""

import functools
from dataclasses import dataclass, field

from .access import User


def locked(method):
    """Tests act from their own threads while the server answers from others."""

    @functools.wraps(method)
    def call(self, *arguments, **options):
        with self.hub.lock:
            return method(self, *arguments, **options)

    return call


@dataclass
class Record:
    id: int
    user: User
    created_at: int

    @property
    def login(self):
        return self.user.login


@dataclass
class Status(Record):
    sha: str
    state: str
    context: str
    description: str | None
    target_url: str | None


@dataclass
class CommitComment(Record):
    sha: str
    body: str


@dataclass
class Reaction(Record):
    content: str


@dataclass
class ReviewComment(Record):
    review_id: int
    commit_id: str
    path: str
    body: str
    side: str
    line: int
    start_line: int | None
    accepted: bool = False


@dataclass
class Review(Record):
    commit_id: str
    state: str
    body: str
    comments: list[ReviewComment] = field(default_factory=list)


@dataclass
class Push:
    ref: str
    before: str
    after: str
    user: User
