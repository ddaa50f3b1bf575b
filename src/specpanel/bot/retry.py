"""Waiting out GitHub's passing faults. Only steps that first look at what is there may be repeated."""

import time
from collections.abc import Callable
from typing import TypeVar

from github import GithubException, RateLimitExceededException
from requests import RequestException

from specpanel.errors import BadInput, GitFailed, RunStopped, SpecpanelError

T = TypeVar("T")
FAULTS = (GithubException, RequestException, GitFailed)
PAUSES = (0.25, 1, 4, 10)
LONGEST_WAIT = 300
PERMISSIONS = "The job needs `contents: write`, `pull-requests: write` and `statuses: write`."


def patiently(step: Callable[[], T], before_repeat: Callable[[], None] = lambda: None) -> T:
    pauses = iter(PAUSES)
    while True:
        try:
            return step()
        except FAULTS as error:
            pause, asked = next(pauses, None), _asked_wait(error)
            if pause is None or not is_passing(error) or asked > LONGEST_WAIT:
                raise _explained(error, asked) from error
            time.sleep(max(pause, asked))
            before_repeat()


def is_passing(error: Exception) -> bool:
    if not isinstance(error, GithubException):
        return isinstance(error, FAULTS)
    limited = isinstance(error, RateLimitExceededException) or "RATE_LIMITED" in str(error.data)
    return error.status >= 500 or error.status == 429 or limited


def _asked_wait(error: Exception) -> float:
    if not isinstance(error, GithubException) or error.status >= 500 or not is_passing(error):
        return 0
    headers = error.headers or {}
    if "retry-after" in headers:
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0":
        return float(headers["x-ratelimit-reset"]) - time.time()
    return 60


def _explained(error: Exception, asked_wait: float) -> SpecpanelError:
    if asked_wait > LONGEST_WAIT:
        return RunStopped(f"GitHub's rate limit is used up for {asked_wait / 60:.0f} more minutes.")
    if not isinstance(error, GithubException):
        refused = isinstance(error, GitFailed) and "403" in str(error)
        return (
            BadInput(f"{error}. {PERMISSIONS}") if refused else RunStopped(f"GitHub kept failing: {error}.")
        )
    said = error.data.get("message", error.data) if isinstance(error.data, dict) else error.data
    if error.status in (401, 403, 404) and not is_passing(error):
        return BadInput(f"GitHub refused the token ({error.status}: {said}). {PERMISSIONS}")
    return RunStopped(f"GitHub answered {error.status}: {said}.")
