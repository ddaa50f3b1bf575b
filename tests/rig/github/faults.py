"""What `hub.intercept` may return. `apply` gives the reply to send, or None to hang up."""

import math
import time
from dataclasses import dataclass

from .wire import Refusal


@dataclass(frozen=True)
class ServerError:
    status: int = 502
    after_write: bool = False

    def apply(self, serve):
        if self.after_write:
            serve()
        return Refusal(self.status, "Server Error").reply()


@dataclass(frozen=True)
class RateLimit:
    secondary: bool = False
    seconds: int = 0
    status: int = 403  # GitHub also uses 429

    def apply(self, serve):
        if self.secondary:
            message = (
                "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."
            )
            headers = {"Retry-After": str(self.seconds)}
        else:
            message = "API rate limit exceeded for installation."
            reset = math.floor(time.time()) + self.seconds
            headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(reset)}
        reply = Refusal(self.status, message).reply()
        reply.headers = headers
        return reply


@dataclass(frozen=True)
class LostReply:
    """The request takes effect, and the client never hears so."""

    def apply(self, serve):
        serve()


@dataclass(frozen=True)
class Dropped:
    """The connection dies before the request takes effect."""

    def apply(self, serve):
        return None
