"""The few fields that we use of what GitHub sends."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PullRequest:
    number: int
    author: str
    head: str
    branch: str
    base: str  # a commit of the base branch
    default_branch: str
    fork: bool
    draft: bool
    closed: bool
    comments: int
    changed_files: int


@dataclass(frozen=True)
class ChangedFile:
    path: str
    blob: str
    status: str
    previous_path: str
    changes: int
    patch: str | None


@dataclass(frozen=True)
class Note:
    """A comment in a pull request's conversation."""

    id: int
    author: str
    by_bot: bool
    body: str
    created: float
    updated: float


@dataclass(frozen=True)
class Account:
    login: str
    id: int

    def wrote(self, author: str) -> bool:
        # GraphQL may leave off the suffix that REST gives an App's login.
        return author in (self.login, f"{self.login}[bot]")


@dataclass(frozen=True)
class Status:
    state: str
    description: str
    url: str
