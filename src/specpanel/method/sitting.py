"""One job's work on a review: the models, the sources, and the review as it grows."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from specpanel.method.prompts import authors_diff
from specpanel.model.client import Models
from specpanel.model.seat import Prompt, R, Seat
from specpanel.review.desk import Desk
from specpanel.review.proposal import Proposal
from specpanel.review.remarks import remarks_of
from specpanel.review.review import Review, Stage
from specpanel.review.sources import Source, SourceRef
from specpanel.spec.document import changed_sections

T = TypeVar("T")
Loader = Callable[[Iterable[SourceRef]], tuple[Source, ...]]


@dataclass
class Sitting:
    review: Review
    models: Models
    load: Loader
    on_progress: Callable[[Review], None]
    # Tells this job's steps from those of earlier jobs in the same run.
    suffix: str = ""

    @property
    def proposal(self) -> Proposal:
        return self.review.proposal

    @cached_property
    def diff(self) -> str:
        return authors_diff(self.proposal.subject)

    def step(self, name: str) -> str:
        return name + self.suffix

    async def ask(self, seat: Seat[R], prompt: Prompt) -> R | None:
        """The reply, or None for a gap. Gaps and remarks are kept in an order that no timing affects."""
        answer = await self.models.ask(seat, prompt)
        reply: Any = answer.reply
        gaps = (*self.review.gaps, *([answer.gap] if answer.gap else []))
        remarks = (*self.review.remarks, *(remarks_of(seat.name, reply) if reply else []))
        self.review = self.review.but(
            gaps=tuple(sorted(gaps, key=lambda gap: gap.seat)),
            remarks=tuple(sorted(remarks, key=lambda remark: remark.seat)),
        )
        return answer.reply

    def update(self, **changes: object) -> None:
        self.review = self.review.but(**changes, spend=self.models.spend)
        self.on_progress(self.review)

    def finish(self, stage: Stage, **changes: object) -> None:
        done = {*self.review.done, stage}
        self.update(**changes, done=tuple(name for name in self.review.stages if name in done))

    def desk(self, texts: Sequence[str] = ()) -> Desk:
        subject, research, ledger = self.proposal.subject, self.proposal.research, self.review.ledger
        changed = None if subject.previous is None else changed_sections(subject.previous, subject.text)
        return Desk(
            base=ledger.base,
            seen=ledger.splices,
            source_texts=texts,
            changed_sections=changed,
            settled=(*self.proposal.settled, *ledger.settled()),
            conflicts=research.conflicts if research else (),
        )


async def together(*work: Awaitable[T]) -> list[T]:
    """Run side by side. If one fails the others still finish, so that what they cost is stored."""
    tasks = [asyncio.ensure_future(part) for part in work]
    await asyncio.gather(*tasks, return_exceptions=True)
    return [task.result() for task in tasks]
