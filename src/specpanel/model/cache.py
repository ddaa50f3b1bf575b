"""Where to mark the prompt cache, and which call goes first so that the others can read it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from specpanel.model.conversation import Conversation
from specpanel.model.seat import Seat

LIFETIME_SECONDS = 300
# Below this, sharing saves a fraction of a cent a call, and the wait costs a second or two.
WORTH_SHARING_TOKENS = 1024
# A gateway that buffers streams would otherwise hold a wave back for a whole reply.
LONGEST_WAIT_SECONDS = 15

# The service keeps an entry for each model, reply schema, effort and text.
Key = tuple[str, type, str, str]


class Prefix(NamedTuple):
    key: Key
    position: int  # of its last block
    tokens: int
    shared: bool


class Plan(NamedTuple):
    breakpoints: list[int]
    uncached_tokens: int
    on_first_event: Callable[[], None]


class PromptCache:
    """This process's picture of what the service has cached."""

    def __init__(self) -> None:
        self._expiry: dict[Key, float] = {}
        self._being_written: dict[Key, asyncio.Event] = {}

    @asynccontextmanager
    async def plan(self, seat: Seat[Any], conversation: Conversation) -> AsyncIterator[Plan]:
        prefixes = _prefixes(seat, conversation)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                while leader := self._leader(prefixes):
                    await leader.wait()
        cached = self._cached_tokens(prefixes)
        marked = self._worth_marking(prefixes, cached)
        written = [p.key for p in marked if p.tokens > cached and p.key not in self._being_written]
        begun = asyncio.Event()
        self._being_written.update(dict.fromkeys(written, begun))
        expiry = time.monotonic() + LIFETIME_SECONDS

        def release() -> None:
            while written:
                del self._being_written[written.pop()]
            begun.set()

        def on_first_event() -> None:
            self._expiry.update({prefix.key: expiry for prefix in marked})
            release()

        try:
            yield Plan([p.position for p in marked], conversation.likely_tokens - cached, on_first_event)
        finally:
            release()

    def _cached_tokens(self, prefixes: list[Prefix]) -> int:
        now = time.monotonic()
        return max((p.tokens for p in prefixes if self._expiry.get(p.key, now) > now), default=0)

    def _leader(self, prefixes: list[Prefix]) -> asyncio.Event | None:
        enough = self._cached_tokens(prefixes) + WORTH_SHARING_TOKENS
        writes = (self._being_written.get(prefix.key) for prefix in prefixes if prefix.tokens >= enough)
        return next(filter(None, writes), None)

    def _worth_marking(self, prefixes: list[Prefix], cached: int) -> list[Prefix]:
        """A write is paid up to the last mark, so marks are dropped from the end. Four are allowed."""
        marked = list(prefixes)
        while marked and (last := marked[-1]).shared and last.tokens > cached:
            # Calls that share a short tail do not wait for each other, so none of them would read it.
            short_tail = cached and last.tokens < cached + WORTH_SHARING_TOKENS
            if not short_tail and last.key not in self._being_written:
                break
            marked.pop()
        return marked[:2] + marked[2:][-2:]


def _prefixes(seat: Seat[Any], conversation: Conversation) -> list[Prefix]:
    prefixes, tokens = [], 0
    for position, block in enumerate(conversation.blocks):
        tokens += block.likely_tokens
        if block.reader:
            key = (seat.model, seat.reply, seat.effort, block.prefix)
            prefixes.append(Prefix(key, position, tokens, shared=block.reader == "others"))
    return prefixes
