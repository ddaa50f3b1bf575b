"""Striking one job with one fault at one point."""

import signal
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace
from typing import NamedTuple

from tests.rig.audit import STATE_REF, wave_of
from tests.rig.forked import until
from tests.rig.github import LostReply, RateLimit, ServerError
from tests.rig.messages import Reply

FAULTS = ("5xx", "rate limit", "lost reply", "kill")
FINISHED = "the review"


class Point(NamedTuple):
    """The nth request of its kind since something was done, which names it whatever the timing."""

    what: str
    after: str = ""
    nth: int = 1
    writes: bool = True

    def __str__(self):
        return f"{self.what}, number {self.nth} after {self.after or 'the start'}"

    @property
    def is_model(self):
        return self.what.startswith("model ")

    @property
    def may_not_come(self):
        """How many checkpoints and progress edits a run makes is a matter of timing."""
        repeats = self.what in ("git push", "PATCH /issues/comments/{comment_id}") and self.nth > 1
        return repeats and self.after != FINISHED


class Striker:
    """With no fault, it only notes the points that a job passes."""

    def __init__(self, life, fault=None, point=None):
        self._life, self._fault, self._point = life, fault, point
        self._counts, self._finished, self._process = Counter(), False, None
        self.points, self.struck = [], False

    def play(self, stage):
        with self._watching():
            self._life.play(stage)

    def kill(self, stage):
        with self._watching():
            self._process = self._life.world.fork(**self._life.job(stage))
            job = self._process.wait()
        assert job.code == (-signal.SIGKILL if self.struck else 0), job.log

    @contextmanager
    def _watching(self):
        hub, meter = self._life.world.hub, self._life.meter
        hub.intercept, meter.disturb, meter.paced = self._at_github, self._at_model, self._is_paced
        try:
            yield
        finally:
            hub.intercept = None
            meter.leave_alone()

    def _is_paced(self):
        """Pacing costs a push for each wave, so it is kept for where it matters."""
        point = self._point
        if self.struck or (point and point.after == FINISHED):
            return False
        return not point or self._fault == "kill" or not point.is_model

    def _at_github(self, request):
        self._finished = self._finished or self._has_just_finished()
        after, answered = FINISHED if self._finished else "", self._life.meter.answered
        if request.kind == "git-push" and request.is_write:
            hit = self._passes("git push", after or (wave_of(answered[-1]) if answered else ""))
        elif request.kind.startswith("git-"):
            hit = (request.kind, request.method) == ("git-fetch", "GET") and self._passes(
                "git fetch", after, False
            )
        else:
            route = request.route.removeprefix("/repos/{owner}/{repo}")
            hit = self._passes(f"{request.method} {route}", after, request.is_write)
        return self._github_fault(request) if hit else None

    def _github_fault(self, request):
        status = 429 if request.kind.startswith("git-") else 403
        return {
            "5xx": ServerError(),
            "rate limit": RateLimit(secondary=self._point.nth % 2 == 1, seconds=30, status=status),
            "lost reply": LostReply(),
            "kill": SimpleNamespace(apply=lambda serve: serve() and self._kill_now()),
        }[self._fault]

    def _at_model(self, seat, reply):
        if not self._passes(f"model {seat}"):
            return reply
        return {
            "5xx": Reply(status=529),
            "rate limit": Reply(status=429, headers={"retry-after": "30"}),
            "lost reply": replace(reply, drop=True),
            "kill": replace(reply, wait=SimpleNamespace(wait=lambda _: self._kill_now())),
        }[self._fault]

    def _kill_now(self):
        until(lambda: self._process, "the job to start")
        self._process.kill()

    def _passes(self, what, after="", writes=True):
        self._counts[what, after, writes] += 1
        point = Point(what, after, self._counts[what, after, writes], writes)
        self.points.append(point)
        if point == self._point:
            self.struck = True
            if self._fault == "kill":
                self._life.meter.job_ended()
        return point == self._point

    def _has_just_finished(self):
        store = self._life.world.repo.store
        with self._life.world.hub.lock:
            tip = store.ref(STATE_REF)
            return bool(tip) and b'"kind": "finished"' in list(store.entry(tip, "log"))[-1].data


def die_before_delivery(life):
    Striker(life, "kill", Point("GET /pulls/{pull_number}", FINISHED, writes=False)).kill("rounds")
    life.flow = replace(life.flow, attempt=2)
