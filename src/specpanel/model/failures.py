"""What a failed request means: wait and send it again, change it, or stop and say why."""

import random
import re
from dataclasses import dataclass

import anthropic

from specpanel.errors import BadInput, RunStopped
from specpanel.secrets import without_echoes

MOST_RESENDS = 6
LONGEST_RATE_WAIT_SECONDS = 900
# The service has no error codes for these three.
TOO_LONG = re.compile(r"(prompt|input) is too long|context (window|limit|size|length)", re.IGNORECASE)
NO_CREDIT = re.compile(r"credit balance|usage limits?\b", re.IGNORECASE)
THINKING = re.compile(r"thinking", re.IGNORECASE)


class PromptTooLong(Exception):
    pass


class ThinkingRejected(RunStopped):
    """The signature of an earlier reply is not accepted, as happens after a change of account."""


@dataclass
class Setback(Exception):
    """A fault that may pass."""

    cause: str
    rate_limited: bool = False
    retry_after: float = 0


class Backoff:
    """The patience that one request gets."""

    def __init__(self) -> None:
        self._resends = 0
        self._rate_wait = 0.0

    def delay(self, setback: Setback) -> float:
        """Raises RunStopped when patience has run out."""
        if setback.rate_limited:
            delay = max(setback.retry_after or min(self._rate_wait, 60), 1)
            self._rate_wait += delay
            if self._rate_wait > LONGEST_RATE_WAIT_SECONDS:
                raise RunStopped(
                    f"The model's rate limit does not lift within {LONGEST_RATE_WAIT_SECONDS // 60} minutes "
                    f"({setback.cause}). Resume later, raise the limit, or lower `context.budget`."
                )
            return delay
        self._resends += 1
        if self._resends > MOST_RESENDS:
            raise RunStopped(
                f"The model service failed {self._resends} times in a row ({setback.cause}). "
                "Resume when it is back."
            )
        return max(min(setback.retry_after, 60), 2.0 ** (self._resends - 1) * random.uniform(0.5, 1))


def explain(error: anthropic.AnthropicError, model: str, uncached_tokens: int) -> Exception:
    if isinstance(error, anthropic.APIStatusError):
        return _explain_status(error, model, uncached_tokens)
    if isinstance(error, anthropic.APIConnectionError):
        return Setback(f"the connection to {error.request.url.host} failed or timed out")
    if isinstance(error, anthropic.RetryableError):
        return Setback(str(error))
    status = getattr(error, "status_code", None) or 0  # of a token exchange
    if status == 429 or status >= 500:
        return Setback(f"the token exchange answered {status}")
    return BadInput(f"The model's credentials could not be used: {scrubbed(str(error))}")


def scrubbed(text: str, sent: str = "") -> str:
    """One short line with no secret in it."""
    return " ".join(without_echoes(text, sent).split())[:300].rstrip(".")


def _explain_status(error: anthropic.APIStatusError, model: str, uncached_tokens: int) -> Exception:
    status = error.status_code
    sent = error.request.headers.get("authorization", "").removeprefix("Bearer ")
    said = scrubbed(str(error.api_message or error.message), sent)
    if status == 402 or "spend_limit" in (error.error_code or "") or NO_CREDIT.search(said):
        return RunStopped(
            f"The model account is out of credit or at its spend limit ({said}). Raise it and resume."
        )
    if status == 401:
        return BadInput(
            f"The model service turned down the credentials ({said}). "
            "Check ANTHROPIC_API_KEY, or whatever stands in for it."
        )
    if status == 403:
        return BadInput(f"The credentials may not use {model} ({said}). Grant access, or change `models`.")
    if status == 404:
        return BadInput(
            f"{error.request.url.host} does not know the model {model} ({said}). "
            "Check `models` in the config, and the base URL if you set one."
        )
    if status == 429 or error.type == "rate_limit_error":
        return _explain_rate_limit(error, said, uncached_tokens)
    if status == 413 or (status in (200, 400) and TOO_LONG.search(said)):
        return PromptTooLong()
    if status in (200, 408, 409) or status >= 500:  # 200 is an error event inside a stream
        return Setback(said, retry_after=_header(error, "retry-after"))
    kind = ThinkingRejected if THINKING.search(said) else RunStopped
    return kind(f"The model service rejected a request to {model} with status {status} ({said}).")


def _explain_rate_limit(error: anthropic.APIStatusError, said: str, uncached_tokens: int) -> Exception:
    limit = _header(error, "anthropic-ratelimit-input-tokens-limit")
    unused = _header(error, "anthropic-ratelimit-input-tokens-remaining") >= limit
    # The count is a guess, so it decides alone only when it is well over.
    if limit and (uncached_tokens > 1.25 * limit or (unused and "input tokens" in said)):
        return RunStopped(
            f"A prompt of about {uncached_tokens:,} tokens can never fit this account's rate limit of "
            f"{limit:,.0f} input tokens a minute. Lower `context.budget`, or raise the limit."
        )
    return Setback(said, rate_limited=True, retry_after=_header(error, "retry-after"))


def _header(error: anthropic.APIStatusError, name: str) -> float:
    value = error.response.headers.get(name, "")
    return float(value) if re.fullmatch(r"\d+(\.\d+)?", value) else 0
