"""Holding a job at a chosen request, so that a test decides who wins a race."""

import threading
from contextlib import contextmanager

from tests.rig.forked import LONGEST_SECONDS, until


class Hold:
    """Stops the first `count` threads that arrive, until it is released."""

    def __init__(self, count=1):
        self._places, self._lock, self._released = count, threading.Lock(), threading.Event()

    def arrive(self):
        with self._lock:
            self._places -= 1
            held = self._places >= 0
        if held:
            self._released.wait(LONGEST_SECONDS)

    def wait(self):
        until(lambda: self._places <= 0, "a job to reach the point where it is held")

    def release(self):
        self._released.set()


@contextmanager
def at_github(world, matches, count=1):
    hold = Hold(count)
    world.hub.intercept = lambda request: hold.arrive() if matches(request) else None
    try:
        yield hold
    finally:
        world.hub.intercept = None
        hold.release()


@contextmanager
def at_model(life, seat):
    hold, before = Hold(), life.meter.disturb

    def disturb(asked, reply):
        if asked == seat:
            hold.arrive()
        return before(asked, reply)

    life.meter.disturb = disturb
    try:
        yield hold
    finally:
        hold.release()


def is_push(request):
    return request.kind == "git-push" and request.is_write


def is_commit(request):
    return request.kind == "graphql" and request.is_write


def posts(kind):
    def matches(request):
        posting = request.method == "POST" and request.path.endswith("/comments")
        return posting and request.body["body"].startswith(f"<!-- specpanel:{kind}-")

    return matches
