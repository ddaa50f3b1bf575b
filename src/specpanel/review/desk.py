"""The spec as one seat saw it, and the limits on what that seat may do to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from specpanel.review.facts import Fact
from specpanel.review.ledger import Settled
from specpanel.review.proposal import Conflict
from specpanel.spec.additions import new_markup
from specpanel.spec.anchors import Change, Misplaced, Placement, passage_of, place
from specpanel.spec.quotes import find_quote
from specpanel.spec.splices import Splice, conflict, fold, overlaps

# The share of words that two wordings must have in common to count as one matter raised again.
SAME_MATTER = 0.85
# From Thai on, scripts have no spaces, so each character counts as a word.
_WORD = re.compile(r"[^\W\u0e00-\U0010ffff]+|\w")


@dataclass(frozen=True)
class Desk:
    base: str
    seen: tuple[Splice, ...]
    source_texts: Sequence[str] = ()
    changed_sections: frozenset[str] | None = None  # None if the whole spec is new
    settled: Sequence[Settled] = ()
    conflicts: Sequence[Conflict] = ()  # with the repository, as the scout classed them

    @property
    def text(self) -> str:
        return fold(self.base, self.seen)

    def place(self, change: Change, key: str = "trial") -> Placement:
        """Raises Misplaced, with words for the seat."""
        placement = place(self.base, self.seen, change, key)
        if markup := new_markup(placement.after, [self.base, placement.before, *self.source_texts]):
            raise Misplaced(f"it adds {markup[0]}, an image, HTML or URL that the spec and its sources lack")
        return placement

    def raised_before(self, placement: Placement) -> bool:
        return any(self._reopens(past, placement) for past in self.settled)

    def asked_before(self, topic: str) -> bool:
        return any(_alike(topic, past.topic) for past in self.settled)

    def undoes_intent(self, placement: Placement, facts: Sequence[Fact]) -> bool:
        """Whether it rewrites an intended change, on the strength of the fact that the spec departs from."""
        return bool(placement.before) and any(
            self._rewrites(found.claim, placement) and any(map(found.fact.shares_words_with, facts))
            for found in self.conflicts
            if found.kind == "intended_change"
        )

    def _rewrites(self, claim: str, placement: Placement) -> bool:
        if passage := passage_of(self.base, self.seen, claim):
            return overlaps(passage, placement.passage)
        return bool(find_quote(claim, placement.before) or find_quote(placement.before, claim))

    def _reopens(self, past: Settled, placement: Placement) -> bool:
        stands = [span for text in past.stands for span in passage_of(self.base, self.seen, text)]
        if overlaps(stands, placement.splice.spans):
            return True
        # Words that were turned down for one passage may be right for another.
        elsewhere = stands and placement.before and not overlaps(stands, placement.passage)
        return not elsewhere and any(_alike(placement.after, text) for text in past.declined)


def place_together(desk: Desk, changes: Sequence[Change], key: str) -> list[Placement]:
    """Place changes that stand or fall as one. Raises Misplaced."""
    placed: list[Placement] = []
    for index, change in enumerate(changes):
        placement = desk.place(change, f"{key}{index}")
        if any(clash(placement.splice, other.splice) for other in placed):
            raise Misplaced("two of its changes overlap; make them one")
        placed.append(placement)
    return placed


def twins(one: Splice, other: Splice) -> bool:
    """The same change. Two such insertions do not conflict, and would say everything twice."""
    return one.spans == other.spans and one.text.split() == other.text.split()


def clash(one: Splice, other: Splice) -> bool:
    return conflict(one, other) or twins(one, other)


def _alike(one: str, other: str) -> bool:
    words, others = (_WORD.findall(text.casefold()) for text in (one, other))
    matcher = SequenceMatcher(None, words, others, autojunk=False)
    return bool(words and others) and matcher.quick_ratio() >= SAME_MATTER and matcher.ratio() >= SAME_MATTER
