"""Simulated latency, rate limit and prompt cache. Figures that come from here are not measurements."""

import math
import time
from collections import Counter
from dataclasses import dataclass

from specpanel.model.prices import cost
from tests.rig.messages_request import Rejected, digest

LOOKBACK_BLOCKS = 20
INPUT, WRITE, READ = "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"


@dataclass(frozen=True)
class Simulation:
    first_token_seconds: float = 0
    tokens_per_second: float = math.inf
    thinking_tokens: int = 0  # hidden: they take time and are billed as output
    input_tokens_per_minute: int | None = None
    minute: float = 60  # shorten this and `cache_seconds` to run faster than real time
    cache_seconds: float = 300
    smallest_cached: int = 512
    context_window: int = 1_000_000


def prefixes(request):
    """For each block, the cache key and the size of the prompt up to its end."""
    setting = digest(request.model, request.body.get("output_config"))
    total, found = request.schema_tokens, []
    for block in request.blocks:
        total += block.tokens
        found.append(((setting, block.prefix), total))
    return found


class Cache:
    def __init__(self, simulation):
        self.simulation = simulation
        self._expiry = {}

    def usage(self, request):
        sizes = prefixes(request)
        looked_at = {
            n for mark in request.breakpoints for n in range(max(mark - LOOKBACK_BLOCKS, 0), mark + 1)
        }
        read = max((sizes[n][1] for n in looked_at if self._is_live(sizes[n][0], request)), default=0)
        cached = max((size for _, size in self._marked(request)), default=0)
        write = max(cached - read, 0)
        return {INPUT: request.input_tokens - read - write, WRITE: write, READ: read}

    def begin_reply(self, request):
        """Only now can others read the entries. Their life runs from the request's start."""
        renewed = [key for key, size in prefixes(request) if size == request.usage[READ]]
        for key in renewed + [key for key, _ in self._marked(request)]:
            self._expiry[key] = request.started + self.simulation.cache_seconds

    def _is_live(self, key, request):
        return self._expiry.get(key, -math.inf) > request.started

    def _marked(self, request):
        sizes = prefixes(request)
        return [sizes[n] for n in request.breakpoints if sizes[n][1] >= self.simulation.smallest_cached]


class RateLimit:
    """A bucket that refills steadily. Tokens read from the cache do not count."""

    def __init__(self, simulation):
        self.limit, self.minute = simulation.input_tokens_per_minute, simulation.minute
        self._level, self._filled = self.limit, time.monotonic()

    def take(self, amount):
        if self.limit is None:
            return
        now, rate = time.monotonic(), self.limit / self.minute
        self._level, self._filled = min(self.limit, self._level + (now - self._filled) * rate), now
        if amount > self._level:
            headers = {
                "retry-after": f"{min((amount - self._level) / rate, self.minute):.3f}",
                "anthropic-ratelimit-input-tokens-limit": str(self.limit),
                "anthropic-ratelimit-input-tokens-remaining": str(int(self._level)),
            }
            message = f"This request would exceed your rate limit of {self.limit:,} input tokens per minute."
            raise Rejected(429, message, headers)
        self._level -= amount


def ideal_usages(requests, smallest_cached):
    """A cache that knows the future: it never expires, can be read at once, and writes only what is read."""
    sizes = [[(key, size) for key, size in prefixes(r) if size >= smallest_cached] for r in requests]
    still_to_come = Counter(key for found in sizes for key, _ in found)
    seen = set()
    for request, found in zip(requests, sizes, strict=True):
        still_to_come.subtract(key for key, _ in found)
        read = max((size for key, size in found if key in seen), default=0)
        write = max(max((size for key, size in found if still_to_come[key]), default=0) - read, 0)
        seen.update(key for key, _ in found)
        yield {INPUT: request.input_tokens - read - write, WRITE: write, READ: read}


def input_costs(requests, smallest_cached):
    """USD for the input of the billed requests: as `billed`, with an `ideal` cache, and `uncached`."""
    billed = [request for request in requests if request.usage]
    ways = {
        "billed": [request.usage for request in billed],
        "ideal": ideal_usages(billed, smallest_cached),
        "uncached": [{INPUT: request.input_tokens, WRITE: 0, READ: 0} for request in billed],
    }
    return {
        way: sum(_price(request.model, usage) for request, usage in zip(billed, usages, strict=True))
        for way, usages in ways.items()
    }


def bill(requests):
    """USD for input and output."""
    return sum(_price(r.model, r.usage, r.usage["output_tokens"]) for r in requests if r.usage)


def _price(model, usage, output=0):
    return cost(model, input=usage[INPUT], cache_write=usage[WRITE], cache_read=usage[READ], output=output)
