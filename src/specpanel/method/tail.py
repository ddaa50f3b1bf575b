"""The tail: two delegates weigh the skeptics' unconfirmed findings."""

from specpanel.method.deliberation import Delegate, Table
from specpanel.method.prompts import prompt
from specpanel.method.sitting import Sitting
from specpanel.review.sources import Excerpt, Source, SourceRef

LAST_ROUND = 2
CONCERNS = {"finding": "closing real holes", "intent": "the author's intent"}


async def hold_tail(sitting: Sitting) -> None:
    validation, subject = sitting.review.validation, sitting.proposal.subject
    findings = validation.unconfirmed if validation else []
    if not findings:
        sitting.finish("tail")
        return
    ref = SourceRef(
        path=subject.path, blob="", ranges=(), size=0, bundle="", why="the spec itself", is_spec=True
    )
    spec = Source(ref=ref, excerpts=(Excerpt(first_line=1, text=sitting.review.ledger.text),))

    def delegate(name: str) -> Delegate:
        briefing = prompt("tail", holds=name == "finding", findings=findings).own
        return Delegate(name, CONCERNS[name], briefing=briefing, quotable=(spec,))

    agenda = tuple(finding.id for finding in findings)
    await Table(sitting, "tail", [delegate(name) for name in CONCERNS], LAST_ROUND, agenda).sit()
