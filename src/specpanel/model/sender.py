"""Sending one request until a reply ends, inside the budget and with every attempt stored."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

import anthropic
from anthropic.types import Message

from specpanel.model.budget import Budget
from specpanel.model.cache import Plan, PromptCache
from specpanel.model.connect import Client, model_id
from specpanel.model.conversation import Conversation
from specpanel.model.failures import Backoff, PromptTooLong, Setback, ThinkingRejected, explain
from specpanel.model.prices import bill
from specpanel.model.seat import Seat
from specpanel.model.steps import Attempt, Step
from specpanel.model.tokens import likely_tokens, most_tokens
from specpanel.secrets import without_secrets

# What the service wraps around the turns and the schema.
FRAMING_TOKENS = 500
BLOCK_FIELDS = {"type", "text", "thinking", "signature", "data"}


@dataclass(frozen=True)
class Call:
    seat: Seat[Any]
    conversation: Conversation
    note: str


class Sender:
    def __init__(self, client: Client, budget: Budget, sleep: Callable[[float], Awaitable[object]]) -> None:
        self.client = client
        self._budget = budget
        self._sleep = sleep
        self._cache = PromptCache()

    async def send(self, call: Call, step: Step) -> bool:
        """Adds a finished attempt to the step. False if the prompt is too long for the model."""
        backoff = Backoff()
        while True:
            try:
                await self._attempt(call, step)
            except Setback as setback:
                await self._sleep(backoff.delay(setback))
            except ThinkingRejected:
                if not call.conversation.has_thinking:
                    raise
                call = replace(call, conversation=call.conversation.without_thinking())
            except PromptTooLong:
                return False
            else:
                return True

    async def _attempt(self, call: Call, step: Step) -> None:
        seat = call.seat
        schema = anthropic.transform_schema(seat.reply)
        most_input = call.conversation.most_tokens + most_tokens(json.dumps(schema)) + FRAMING_TOKENS
        worst = bill(seat.model, cache_write=most_input, output=seat.max_tokens)
        async with self._budget.reserve(worst, seat.name), self._cache.plan(seat, call.conversation) as plan:
            await self._stream(call, schema, plan, step)

    async def _stream(self, call: Call, schema: dict[str, Any], plan: Plan, step: Step) -> None:
        seat = call.seat
        message: Message | None = None
        try:
            async with self.client.messages.stream(
                model=model_id(self.client, seat.model),
                max_tokens=seat.max_tokens,
                output_config={"effort": seat.effort, "format": {"type": "json_schema", "schema": schema}},
                extra_headers={"x-specpanel-seat": seat.name},
                **call.conversation.parameters(plan.breakpoints),
            ) as stream:
                async for _ in stream:
                    if message is None:
                        message = stream.current_message_snapshot  # the SDK goes on filling it in
                        plan.on_first_event()
        except anthropic.AnthropicError as error:
            if not (message and message.stop_reason):
                raise explain(error, seat.model, plan.uncached_tokens) from None
        except json.JSONDecodeError:
            raise Setback("the stream was garbled") from None
        except asyncio.CancelledError:
            if message is None:
                self._store(_unanswered(call, plan), step)
            raise
        finally:
            if message:
                self._store(_answered(call, message), step)
        if not (message and message.stop_reason):
            raise Setback("the stream ended before the reply did")

    def _store(self, attempt: Attempt, step: Step) -> None:
        self._budget.spent += attempt.spend
        step.add(attempt)


def _unanswered(call: Call, plan: Plan) -> Attempt:
    """The service may have read the prompt, and bill for it, without having said so."""
    spend = bill(call.seat.model, input=plan.uncached_tokens)
    return Attempt(model=call.seat.model, prompt=call.conversation.digest, note=call.note, spend=spend)


def _answered(call: Call, message: Message) -> Attempt:
    dumped = (block.model_dump(include=BLOCK_FIELDS, exclude_none=True) for block in message.content)
    # Replies end up in the journal and in commits, so they are cleaned here, before anything keeps them.
    blocks = tuple({field: without_secrets(value) for field, value in block.items()} for block in dumped)
    usage = message.usage
    output = usage.output_tokens or 0
    if not message.stop_reason:  # output is reported only at the end
        received = "".join(block.get("text", "") + block.get("thinking", "") for block in blocks)
        output = max(output, likely_tokens(received))
    return Attempt(
        model=call.seat.model,
        prompt=call.conversation.digest,
        note=call.note,
        blocks=blocks,
        stop_reason=message.stop_reason,
        refusal=message.stop_details.category if message.stop_details else None,
        spend=bill(
            call.seat.model,
            input=usage.input_tokens or 0,
            cache_write=usage.cache_creation_input_tokens or 0,
            cache_read=usage.cache_read_input_tokens or 0,
            output=output,
        ),
    )
