"""The tail: two delegates weigh the skeptics' unconfirmed findings."""

import re

from specpanel.method.deliberation import Delegate, Table
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.review.sources import Excerpt, Source, SourceRef

LAST_ROUND = 2


async def hold_tail(sitting: Sitting) -> None:
    validation, subject = sitting.review.validation, sitting.proposal.subject
    findings = validation.unconfirmed if validation else []
    ref = SourceRef(
        path=subject.path, blob="", ranges=(), size=0, bundle="", why="the spec itself", is_spec=True
    )
    spec = Source(ref=ref, excerpts=(Excerpt(first_line=1, text=sitting.review.ledger.text),))
    delegates = [
        Delegate(
            name, concerns, briefing=prompt("tail", holds=holds, findings=findings).own, quotable=(spec,)
        )
        for name, concerns, holds in (
            ("finding", "closing real holes", True),
            ("intent", "the author's intent", False),
        )
    ]
    await Table(sitting, "tail", delegates, LAST_ROUND).sit()

    def answered(reason: str) -> tuple[str, ...]:
        return tuple(finding.id for finding in findings if re.search(rf"\b{finding.id}\b", reason))

    ledger = sitting.review.ledger
    edits = [
        e.but(answers=e.answers or answered(e.reason)) if e.origin == "tail" else e for e in ledger.edits
    ]
    asked = [
        q.but(answers=q.answers or answered(q.topic)) if q.origin == "tail" else q for q in ledger.questions
    ]
    sitting.update(ledger=ledger.but(edits=tuple(edits), questions=tuple(asked)))
