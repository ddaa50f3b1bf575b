"""Which lines of a file to show when there is no room for all of it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from specpanel.context.document import Document
from specpanel.context.terms import Query

PASSAGE_BYTES = 350


class Passage(NamedTuple):
    first: int
    last: int
    size: int
    text: str


class Cut(NamedTuple):
    ranges: tuple[tuple[int, int], ...]
    size: int


@dataclass
class Cutter:
    """Takes a file's passages best first, so a smaller cut always lies within a larger one."""

    query: Query
    weights: Mapping[str, float]
    budget: int
    _best_first: dict[Document, list[Passage]] = field(default_factory=dict)

    def cut(self, document: Document, wanted: int, limit: int) -> Cut:
        """At least `wanted` bytes, as far as `limit` allows."""
        if document.size <= min(wanted * 1.25, limit):
            return Cut(((1, document.text.count("\n")),), document.size)
        if document not in self._best_first:
            passages = _passages(document.text, min(PASSAGE_BYTES, self.budget // 8))
            fitting = (passage for passage in passages if passage.size <= self.budget // 2)
            self._best_first[document] = sorted(fitting, key=self._worth, reverse=True)
        taken, size = [], 0
        for passage in self._best_first[document]:
            if size >= wanted or size + passage.size > limit:
                break
            taken.append(passage)
            size += passage.size
        return Cut(_joined(sorted(taken)), size)

    def _worth(self, passage: Passage) -> float:
        count = self.query.count(passage.text)
        worth = math.fsum(self.weights.get(term, 0) * n / (n + 1) for term, n in count.items())
        return worth / max(passage.size, PASSAGE_BYTES * 1.5)


def _passages(text: str, usual: int) -> Iterator[Passage]:
    """Runs of lines that end, where they can, at a blank one."""
    lines = text.split("\n")[:-1]
    start = size = 0
    for number, line in enumerate(lines, 1):
        size += len(line.encode()) + 1
        if size >= usual * (2 if line.strip() else 1) or number == len(lines):
            yield Passage(start + 1, number, size, "\n".join(lines[start:number]))
            start, size = number, 0


def _joined(passages: list[Passage]) -> tuple[tuple[int, int], ...]:
    ranges: list[tuple[int, int]] = []
    for passage in passages:
        adjoins = ranges and ranges[-1][1] + 1 == passage.first
        ranges.append((ranges.pop()[0] if adjoins else passage.first, passage.last))
    return tuple(ranges)
