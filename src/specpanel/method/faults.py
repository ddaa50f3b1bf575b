"""Checks of a reply that several seats share. Their words go back to the model."""

from collections.abc import Iterable, Sequence

from specpanel.model.seat import Fault
from specpanel.review.desk import Desk, place_together
from specpanel.review.facts import Fact
from specpanel.spec.anchors import Change, Misplaced


def unfound(facts: Iterable[Fact]) -> list[Fault]:
    return [
        Fault(f'This quote is in no source that you were shown. Copy it exactly, or drop it: "{fact.quote}"')
        for fact in dict.fromkeys(facts)
        if not fact.verified
    ]


def misplaced(desk: Desk, changes: Sequence[Change], what: str) -> list[Fault]:
    try:
        place_together(desk, changes, "trial")
    except Misplaced as error:
        return [Fault(f"{what} cannot be made: {error}")]
    return []
