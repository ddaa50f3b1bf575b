"""A strict fake GitHub on loopback: REST, GraphQL and git smart HTTP over real bare repositories."""

from .access import ACTIONS_BOT, READ_ONLY, READ_WRITE
from .events import Event
from .faults import Dropped, LostReply, RateLimit, ServerError
from .hub import FakeGitHub
from .objects import Symlink
from .pull import Comment, Pull
from .repo import Repo
from .wire import Request

__all__ = [
    "ACTIONS_BOT",
    "READ_ONLY",
    "READ_WRITE",
    "Comment",
    "Dropped",
    "Event",
    "FakeGitHub",
    "LostReply",
    "Pull",
    "RateLimit",
    "Repo",
    "Request",
    "ServerError",
    "Symlink",
]
