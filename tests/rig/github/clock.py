"""GitHub's clock, in whole seconds."""

import time
from datetime import UTC, datetime


class Clock:
    """Never behind real time, and a second further at each write, so that timestamps order writes."""

    def __init__(self):
        self._last = 0

    def now(self):
        return max(self._last, int(time.time()))

    def advance(self, seconds=1):
        self._last = self.now() + seconds
        return self._last


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
