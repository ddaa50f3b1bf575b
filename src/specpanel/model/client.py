"""Asking a seat: from the journal if it has been asked before, else from the model, with one retry."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from specpanel.errors import BadInput
from specpanel.journal.journal import Journal
from specpanel.model.budget import Budget, Limit
from specpanel.model.connect import Client, connect
from specpanel.model.conversation import Conversation
from specpanel.model.replies import TOO_LONG, Verdict, best, judge, parse
from specpanel.model.seat import Answer, Prompt, R, Seat
from specpanel.model.steps import Attempt, Outcome, Step, spent
from specpanel.model.tokens import likely_tokens
from specpanel.review.spend import Gap, Spend

if TYPE_CHECKING:
    from specpanel.model.sender import Sender

# The longest reply that every current model can give.
MOST_ROOM_TOKENS = 64_000


class Models:
    """Serves any number of tasks on one event loop."""

    def __init__(
        self,
        journal: Journal,
        limit: Limit,
        *,
        on_step: Callable[[], None] = lambda: None,
        connect: Callable[[], Client] = connect,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
    ) -> None:
        self._journal = journal
        self._budget = Budget(limit, spent(journal))
        self._on_step = on_step
        self._connect = connect
        self._sleep = sleep
        self._sender: Sender | None = None
        self._conversations: dict[str, Conversation] = {}

    @property
    def spend(self) -> Spend:
        return self._budget.spent

    async def ask(self, seat: Seat[R], prompt: Prompt) -> Answer[R]:
        """Raises BadInput or RunStopped when no seat could do better. The step then stays open."""
        step = Step(self._journal, seat.name)
        before = self._conversations[prompt.after] if prompt.after else Conversation.opening(prompt)
        asked = before.with_turn(prompt.own, continued=prompt.continued)
        outcome = step.outcome
        if outcome is None:
            outcome = step.close(await self._settle(seat, asked, step, continued=prompt.continued))
            self._on_step()
        if outcome.accepted is None:
            # A later turn follows on from the unanswered one, so that the seat misses nothing.
            self._conversations[seat.name] = asked
            return Answer(gap=Gap(seat=seat.name, reason=outcome.gap))
        attempts = step.finished[: outcome.accepted + 1]
        for attempt in attempts:
            asked = asked.with_turn(attempt.note, continued=prompt.continued).with_reply(attempt)
        self._conversations[seat.name] = asked
        return Answer(reply=_stored_reply(seat, attempts[-1]), thinking=_thinking(attempts[-1]))

    def reopen(self, names: Iterable[str]) -> None:
        """Have these steps asked afresh if they ended as gaps."""
        for name in names:
            Step(self._journal, name).reopen_if_gap()

    async def aclose(self) -> None:
        if sender := self._sender:
            self._sender = None
            await sender.client.close()

    async def _settle(self, seat: Seat[R], asked: Conversation, step: Step, *, continued: bool) -> Outcome:
        if not step.finished and not await self._send(seat, asked, "", step):
            return Outcome(gap=TOO_LONG)
        first = step.finished[0]
        verdict = judge(seat, first)
        if verdict.note is None:
            return best([verdict])
        if first.stop_reason == "max_tokens":
            seat = replace(seat, max_tokens=max(seat.max_tokens, min(2 * seat.max_tokens, MOST_ROOM_TOKENS)))
        again = asked.with_reply(first).with_turn(verdict.note, continued=continued)
        if len(step.finished) == 1 and not await self._send(seat, again, verdict.note, step):
            return best([verdict, Verdict(unusable=TOO_LONG)])
        return best([verdict, judge(seat, step.finished[1])])

    async def _send(self, seat: Seat[R], conversation: Conversation, note: str, step: Step) -> bool:
        client = self._sender.client if self._sender else self._connect()
        # Imported late, since a replay needs no SDK.
        from specpanel.model.sender import Call, Sender

        self._sender = self._sender or Sender(client, self._budget, self._sleep)
        return await self._sender.send(Call(seat, conversation, note), step)


def _thinking(attempt: Attempt) -> float:
    return round(attempt.hidden_tokens / likely_tokens(attempt.text), 2)


def _stored_reply(seat: Seat[R], attempt: Attempt) -> R:
    try:
        return parse(seat.reply, attempt.text)
    except ValidationError as error:
        raise BadInput(
            f"The stored reply of {seat.name} is damaged, or another version of specpanel asked for it: "
            f"{error.errors()[0]['msg']}. Resume with that version, or start a new run."
        ) from error
