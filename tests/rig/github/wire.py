"""One request and its reply."""

import time
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Request:
    """An entry of `hub.requests`. `status` stays None if the request was never served."""

    method: str
    path: str  # as sent, without the query and the GHES prefix
    prefix: str
    query: dict[str, str]
    kind: str  # rest, graphql, git-fetch or git-push
    is_write: bool
    body: Any = field(repr=False)  # parsed JSON, or bytes
    headers: dict[str, str] = field(repr=False)  # names in lower case
    route: str | None = None  # GitHub's own template of the path; None if the fake has no such route
    status: int | None = None
    reply: Any = field(default=None, repr=False)
    fault: Any = None
    time: float = field(default_factory=time.monotonic, repr=False)


@dataclass
class Reply:
    body: Any = None  # JSON data, or bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """GitHub says no."""

    def __init__(self, status, message, errors=None):
        super().__init__(message)
        self.status = status
        self.errors = errors

    def reply(self):
        body = {"message": str(self), "documentation_url": "https://docs.github.com/rest"}
        body["status"] = str(self.status)
        return Reply(body | ({"errors": self.errors} if self.errors else {}), self.status)


def not_found():
    return Refusal(404, "Not Found")


def invalid(resource, name, message):
    error = {"resource": resource, "code": "custom", "field": name, "message": message}
    return Refusal(422, "Validation Failed", [error])
