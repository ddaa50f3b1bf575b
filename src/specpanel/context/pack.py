"""Sharing one prompt's budget among ranked documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from specpanel.context.document import Claim, Document
from specpanel.context.excerpts import Cut, Cutter

USEFUL = 2_000  # bytes; a file is shown whole or at least this much of it
NEARLY_WHOLE = 20_000
DEPTH = 0.35  # of a budget goes to the best files, read in depth
PROSE = 0.25  # of a budget, counting the documents that were asked for
LEAST_PROSE = 0.1  # of what those leave

Shown = dict[Document, Cut]


def cost(documents: Iterable[Document]) -> int:
    """Of showing them whole. A source's name takes room in the prompt too."""
    return sum(document.size + len(document.name) for document in documents)


def shares(budget: int, needs: Sequence[int], weights: Sequence[float]) -> list[int]:
    """Splits a budget by weight. What one party does not need goes to the others."""
    given = [0] * len(needs)
    waiting = sorted(range(len(needs)), key=lambda party: needs[party] / weights[party])
    for position, party in enumerate(waiting):
        fair = budget * weights[party] / sum(weights[other] for other in waiting[position:])
        given[party] = min(needs[party], round(fair))
        budget -= given[party]
    return given


@dataclass
class Packer:
    """Fills one prompt. `limits` keeps it within what another prompt shows of the same files."""

    cutter: Cutter
    limits: Mapping[Document, Cut] = field(default_factory=dict)
    shown: Shown = field(default_factory=dict)
    used: int = 0

    def pack(self, ranked: Sequence[Document], budget: int) -> Shown:
        for claim in (Claim.ADDED, Claim.LINKED, Claim.COVERED):
            claimed = [document for document in ranked if document.claim == claim]
            room = budget - self.used
            # What cannot be shown whole anyway leaves some room for the rest.
            self._fill(claimed, room if cost(claimed) <= room else room * 3 // 4)
        found = [document for document in ranked if document.claim == Claim.FOUND]
        if cost(found) > budget - self.used:
            found = [document for document in found if document.score > 0]
        prose = [document for document in found if document.kind == "prose"]
        code = [document for document in found if document.kind != "prose"]
        room = budget - self.used
        owed = PROSE * budget - sum(cut.size for each, cut in self.shown.items() if each.kind == "prose")
        share = min(max(owed / max(room, 1), LEAST_PROSE), 0.5)
        for_prose, _ = shares(room, [cost(prose), cost(code)], [share, 1 - share])
        self._fill(prose, for_prose)
        self._fill(code, budget - self.used)
        wanted = [document for document in ranked if document.claim or document in self.shown]
        self._grow(wanted, budget, budget)
        return {document: self.shown[document] for document in ranked if document in self.shown}

    def _fill(self, ranked: Sequence[Document], room: int) -> None:
        """The best in depth, then as many as fit in brief, then more of each with what is left."""
        end = self.used + room
        if cost(ranked) > room:
            self._grow(ranked, NEARLY_WHOLE, self.used + int(room * DEPTH))
            self._grow(ranked, USEFUL, end)
        self._grow(ranked, room, end)

    def _grow(self, ranked: Sequence[Document], each: int, end: int) -> None:
        for document in ranked:
            before = self.shown[document].size if document in self.shown else -len(document.name)
            most = self.limits[document].size if document in self.limits else document.size
            limit = min(most, before + end - self.used)
            least = min(USEFUL, most, self.cutter.budget // 8)
            if limit > before and limit >= least:
                cut = self.cutter.cut(document, each, limit)
                if cut.size > before and cut.size >= least:
                    self.shown[document] = cut
                    self.used += cut.size - before
