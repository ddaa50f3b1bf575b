"""A piece table: edits that build on each other, and can be applied or reverted in any valid subset.

A subset is valid when it holds all that its members build on, and no two of them conflict.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from specpanel.frozen import Frozen
from specpanel.spec.lines import plain


class Span(Frozen):
    owner: str
    """Empty for the base text, else the key of the splice that inserted the text."""
    start: int
    end: int


class Splice(Frozen):
    key: str
    spans: tuple[Span, ...]
    """What it removes, or one empty span. Its text goes where the first span starts."""
    text: str
    builds_on: tuple[str, ...] = ()
    rank: int = 0
    """Among insertions at one point a lower rank goes first, and then the older one."""

    @property
    def is_insertion(self) -> bool:
        return self.spans[0].start == self.spans[0].end


class Piece(NamedTuple):
    """A stretch of one owner's text. An empty one is a place where an insertion of `rank` would land."""

    owner: str
    start: int
    text: str
    removed_by: frozenset[str] = frozenset()
    depth: int = 0
    rank: int = 0


def fold(base: str, splices: Sequence[Splice]) -> str:
    """The base with these splices, which are in creation order."""
    return "".join(piece.text for piece in lay_out(base, splices) if not piece.removed_by)


def overlaps(a: Sequence[Span], b: Sequence[Span]) -> bool:
    """They share text, or one is a point inside the other, or they are the same point."""
    return any(x == y or _cross(x, y) for x in a for y in b)


def conflict(a: Splice, b: Splice) -> bool:
    if a.key == b.key or a.key in b.builds_on or b.key in a.builds_on:
        return False
    return any(_cross(x, y) for x in a.spans for y in b.spans)


def removes_from(splice: Splice) -> set[str]:
    return {span.owner for span in splice.spans if span.start < span.end}


def _cross(x: Span, y: Span) -> bool:
    return x.owner == y.owner and x.start < y.end and y.start < x.end


def lay_out(base: str, splices: Sequence[Splice]) -> list[Piece]:
    """Every piece in reading order, the removed ones too."""
    landing: dict[tuple[str, int], list[Splice]] = defaultdict(list)
    edges: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for splice in sorted(splices, key=lambda splice: splice.rank):
        landing[splice.spans[0].owner, splice.spans[0].start].append(splice)
        for span in splice.spans:
            edges[span.owner][span.start] ^= {splice.key}
            edges[span.owner][span.end] ^= {splice.key}

    def walk(owner: str, text: str, depth: int) -> Iterator[Piece]:
        points = sorted({0, len(text), *edges[owner]})
        removing: frozenset[str] = frozenset()
        for point, following in zip(points, [*points[1:], len(text)], strict=True):
            here = landing[owner, point]
            insertions = [splice for splice in here if splice.is_insertion]
            rank = insertions[0].rank - 1 if insertions else 0
            for splice in insertions:
                if rank < splice.rank:
                    yield Piece(owner, point, "", depth=depth, rank=rank)
                yield from walk(splice.key, splice.text, depth + 1)
                rank = splice.rank
            yield Piece(owner, point, "", depth=depth, rank=rank)
            for splice in here:
                if splice.text and not splice.is_insertion:
                    yield from walk(splice.key, splice.text, depth + 1)
            removing ^= edges[owner][point]
            if point < following:
                yield Piece(owner, point, text[point:following], removing, depth)

    return list(walk("", base, 0))


def present(base: str, splices: Sequence[Splice], head: str) -> frozenset[str] | None:
    """The keys of a valid subset that turns the base into `head`, line ends and BOM aside."""
    pieces = [piece for piece in lay_out(base, splices) if piece.text]
    rules = _Rules(splices)
    last_use = {key: index for index, piece in enumerate(pieces) for key in (piece.owner, *piece.removed_by)}
    wanted = plain(head).removesuffix("\n") + "\n"
    # Read the pieces from left to right. Attempts that have come equally far, and agree about
    # the splices still ahead, have the same future, so one of them is enough.
    attempts: list[tuple[int, dict[str, bool]]] = [(0, {"": True})]
    for index, piece in enumerate(pieces):
        text = plain(piece.text)
        distinct: dict[object, tuple[int, dict[str, bool]]] = {}
        for position, earlier in attempts:
            for choice in rules.choices(earlier, [piece.owner, *sorted(piece.removed_by)]):
                shown = text if choice[piece.owner] and not any(map(choice.get, piece.removed_by)) else ""
                if wanted.startswith(shown, position):
                    ahead = frozenset(item for item in choice.items() if last_use.get(item[0], 0) > index)
                    distinct.setdefault((position + len(shown), ahead), (position + len(shown), choice))
        attempts = list(distinct.values())
    for length in (len(plain(head)), len(wanted), len(wanted) - 1):
        for position, choice in attempts:
            if position == length:
                return frozenset(key for key, applied in choice.items() if key and applied)
    return None


class _Rules:
    """What applying a splice, or leaving it out, means for the others."""

    def __init__(self, splices: Sequence[Splice]) -> None:
        self.implied: dict[tuple[str, bool], list[tuple[str, bool]]] = defaultdict(list)
        for splice in splices:
            self.implied[splice.key, True] += [
                (other.key, False) for other in splices if conflict(splice, other)
            ]
            for parent in splice.builds_on:
                self.implied[splice.key, True].append((parent, True))
                self.implied[parent, False].append((splice.key, False))

    def choices(self, decided: dict[str, bool], keys: Sequence[str]) -> Iterator[dict[str, bool]]:
        """Every valid way to decide these keys as well."""
        key = next((key for key in keys if key not in decided), None)
        if key is None:
            yield decided
            return
        for applied in (True, False):
            if (extended := self._decide(decided, key, applied)) is not None:
                yield from self.choices(extended, keys)

    def _decide(self, decided: dict[str, bool], key: str, applied: bool) -> dict[str, bool] | None:
        extended, queue = dict(decided), [(key, applied)]
        for key, applied in queue:
            if key not in extended:
                extended[key] = applied
                queue += self.implied[key, applied]
            elif extended[key] != applied:
                return None
        return extended
