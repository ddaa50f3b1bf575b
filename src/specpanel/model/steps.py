"""Model steps as the journal holds them: each attempt, then the outcome."""

import itertools
import re
from typing import Any

from specpanel.errors import RunStopped
from specpanel.frozen import Frozen
from specpanel.journal.journal import Journal
from specpanel.model.tokens import likely_tokens
from specpanel.review.spend import Spend

ATTEMPT_NAME = re.compile(r"(^|/)steps/.+/attempt-\d+\.\d+$")


class Attempt(Frozen):
    """One request that may have been billed."""

    model: str
    prompt: str  # a hash: prompts hold sources, which are never stored
    note: str = ""  # what a retry was told
    blocks: tuple[dict[str, Any], ...] = ()
    stop_reason: str | None = None  # none if the stream broke off; the spend is then partly estimated
    refusal: str | None = None
    spend: Spend

    @property
    def text(self) -> str:
        return "".join(block["text"] for block in self.blocks if block["type"] == "text")

    @property
    def hidden_tokens(self) -> int:
        """Billed, and not part of the text: the model's thinking."""
        return max(self.spend.output_tokens - likely_tokens(self.text), 0)


class Outcome(Frozen):
    accepted: int | None = None  # which finished attempt: 0 is the first, 1 the retry
    gap: str = ""


class Reopened(Frozen):
    """Sets a gap aside, so that its step is asked afresh."""


class Step:
    """The entries of one step since it was last reopened."""

    def __init__(self, journal: Journal, name: str) -> None:
        self._journal = journal.under(f"steps/{name}")
        self._opening = next(n for n in itertools.count(1) if not self._has_reopened(n))
        self.outcome = self._journal.get(f"outcome-{self._opening}", Outcome)
        self._attempts: list[Attempt] = []
        while attempt := self._journal.get(self._next_attempt, Attempt):
            self._attempts.append(attempt)

    @property
    def finished(self) -> list[Attempt]:
        return [attempt for attempt in self._attempts if attempt.stop_reason]

    def add(self, attempt: Attempt) -> None:
        self._put(self._next_attempt, attempt)
        self._attempts.append(attempt)

    def close(self, outcome: Outcome) -> Outcome:
        self._put(f"outcome-{self._opening}", outcome)
        self.outcome = outcome
        return outcome

    def reopen_if_gap(self) -> None:
        if self.outcome and self.outcome.accepted is None:
            self._put(f"reopened-{self._opening}", Reopened())

    @property
    def _next_attempt(self) -> str:
        return f"attempt-{self._opening}.{len(self._attempts) + 1}"

    def _has_reopened(self, opening: int) -> bool:
        return self._journal.get(f"reopened-{opening}", Reopened) is not None

    def _put(self, name: str, entry: Frozen) -> None:
        try:
            self._journal.put(name, entry)
        except FileExistsError as error:
            raise RunStopped(
                f"Another process is working on the same run: it wrote {error}. Let it finish, then resume."
            ) from error


def spent(journal: Journal) -> Spend:
    """The sum of every attempt in the journal, at any depth."""
    attempts = (journal.get(name, Attempt) for name in journal.names() if ATTEMPT_NAME.search(name))
    return sum((attempt.spend for attempt in attempts if attempt), Spend())
