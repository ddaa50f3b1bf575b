"""Waiting out GitHub's passing faults. Only steps that first look at what is there may be repeated."""

import re
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from github import GithubException, RateLimitExceededException
from requests import RequestException

from specpanel.errors import BadInput, GitFailed, RunStopped, SpecpanelError

T = TypeVar("T")
FAULTS = (GithubException, RequestException, GitFailed)
PAUSES = (0.25, 1, 4, 10)
LONG_PAUSES = (*PAUSES, *[30] * 15)
UNSTATED_WAIT = 60
LONGEST_WAIT = 300
PERMISSIONS = "The job needs `contents: write`, `pull-requests: write` and `statuses: write`."


def patiently(
    step: Callable[[], T], before_repeat: Callable[[], None] = lambda: None, pauses: Iterable[float] = PAUSES
) -> T:
    pauses = iter(pauses)
    while True:
        try:
            return step()
        except FAULTS as error:
            pause, asked = next(pauses, None), asked_wait(error)
            if pause is None or not is_passing(error) or asked > LONGEST_WAIT:
                raise _explained(error, asked) from error
            time.sleep(max(pause, asked))
            before_repeat()


def is_passing(error: Exception) -> bool:
    if not isinstance(error, GithubException):
        return isinstance(error, FAULTS)
    limited = isinstance(error, RateLimitExceededException) or "RATE_LIMITED" in str(error.data)
    return error.status >= 500 or error.status == 429 or limited


def asked_wait(error: Exception) -> float:
    """The seconds for which a rate limit wants no requests."""
    if _git_status(error) == 429:
        return UNSTATED_WAIT
    if not isinstance(error, GithubException) or error.status >= 500 or not is_passing(error):
        return 0
    headers = error.headers or {}
    if "retry-after" in headers:
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0":
        return float(headers["x-ratelimit-reset"]) - time.time()
    return UNSTATED_WAIT


def _git_status(error: Exception) -> int:
    said = isinstance(error, GitFailed) and re.search(r"(?:returned error:|HTTP) (\d{3})\b", str(error))
    return int(said[1]) if said else 0


def _explained(error: Exception, wait: float) -> SpecpanelError:
    if wait > LONGEST_WAIT:
        return RunStopped(f"GitHub's rate limit is used up for {wait / 60:.0f} more minutes.")
    if _git_status(error) == 403:
        return BadInput(f"{error}. {PERMISSIONS}")
    if not isinstance(error, GithubException):
        return RunStopped(f"GitHub kept failing: {error}.")
    said = error.data.get("message", error.data) if isinstance(error.data, dict) else error.data
    if error.status in (401, 403, 404) and not is_passing(error):
        return BadInput(f"GitHub refused the token ({error.status}: {said}). {PERMISSIONS}")
    return RunStopped(f"GitHub answered {error.status}: {said}.")
