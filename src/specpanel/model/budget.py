"""The hard stop: no call is sent unless its worst case fits."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from specpanel.errors import BudgetSpent, RunStopped, TokensSpent
from specpanel.review.spend import Spend


@dataclass(frozen=True)
class Limit:
    usd: float
    tokens: int  # for models with no known price


class Budget:
    def __init__(self, limit: Limit, spent: Spend) -> None:
        self.limit = limit
        self.spent = spent
        self._reserved: dict[asyncio.Future[None], Spend] = {}

    @asynccontextmanager
    async def reserve(self, worst: Spend, seat: str) -> AsyncIterator[None]:
        """Add what the call used to `spent` before leaving the block."""
        while not self._fits(worst, on_top_of=sum(self._reserved.values(), self.spent)):
            if not self._fits(worst, on_top_of=self.spent):
                raise self._shortfall(worst, seat)
            await asyncio.wait(self._reserved, return_when=asyncio.FIRST_COMPLETED)
        released = asyncio.get_running_loop().create_future()
        self._reserved[released] = worst
        try:
            yield
        finally:
            del self._reserved[released]
            released.set_result(None)

    def _fits(self, worst: Spend, *, on_top_of: Spend) -> bool:
        if worst.unpriced_tokens:
            return on_top_of.unpriced_tokens + worst.unpriced_tokens <= self.limit.tokens
        return on_top_of.usd + worst.usd <= self.limit.usd

    def _shortfall(self, worst: Spend, seat: str) -> RunStopped:
        if worst.unpriced_tokens:
            return TokensSpent(
                f"{self.spent.unpriced_tokens:,} of {self.limit.tokens:,} tokens are spent on models with no "
                f"known price, and the next call ({seat}) could take {worst.unpriced_tokens:,}. "
                "Raise `budget.tokens` and resume."
            )
        return BudgetSpent(
            f"${self.spent.usd:.2f} of the ${self.limit.usd:.2f} budget is spent, and the next call ({seat}) "
            f"could cost ${max(worst.usd, 0.01):.2f}. Raise the budget and resume."
        )
