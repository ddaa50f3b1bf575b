"""The base with some splices applied, and the way back from its offsets to spans."""

from collections.abc import Sequence
from itertools import accumulate

from specpanel.spec.splices import Piece, Span, Splice, lay_out


class Draft:
    def __init__(self, base: str, applied: Sequence[Splice]) -> None:
        self._applied = {splice.key: splice for splice in applied}
        self._pieces = lay_out(base, applied)
        shown = ["" if piece.removed_by else piece.text for piece in self._pieces]
        self._offsets = [0, *accumulate(map(len, shown))]
        self.text = "".join(shown)

    def splice(self, key: str, start: int, end: int, text: str, *, joins_next: bool = False) -> Splice:
        """`joins_next` keeps an insertion with the text after it, should a deletion there be reverted."""
        if start == end:
            place = self._place(start, joins_next)
            point = Span(owner=place.owner, start=place.start, end=place.start)
            parents = tuple(filter(None, [place.owner]))
            return Splice(key=key, spans=(point,), text=text, builds_on=parents, rank=place.rank)
        shown = self._shown(start, end)
        crossed = [piece for piece in self._pieces[shown[0] : shown[-1] + 1] if piece.text]
        touched = {other for piece in crossed for other in (piece.owner, *piece.removed_by)}
        parents = tuple(other for other in self._applied if other in touched)
        return Splice(key=key, spans=self.spans(start, end), text=text, builds_on=parents)

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        """One span for each owner of the text between two offsets."""
        ranges: dict[str, tuple[int, int]] = {}
        for index in self._shown(start, end):
            piece, offset = self._pieces[index], self._offsets[index]
            first, _ = ranges.get(piece.owner, (piece.start + max(start - offset, 0), 0))
            ranges[piece.owner] = (first, piece.start + min(end - offset, len(piece.text)))
        return tuple(Span(owner=owner, start=first, end=last) for owner, (first, last) in ranges.items())

    def base_offset(self, offset: int) -> int:
        """Where in the base the character at `offset` stands, or the text that it came in after."""
        (span,) = self.spans(offset, offset + 1)
        while span.owner:
            span = self._applied[span.owner].spans[0]
        return span.start - (span.start == span.end)

    def insertion_after(self, anchor: int, offset: int) -> str:
        """An earlier insertion after the same anchor, if it starts at `offset` and is still whole."""
        anchored_in = self._owner_at(anchor)
        splice = self._owner_at(offset)
        if not splice or not splice.is_insertion or splice == anchored_in:
            return ""
        is_peer = anchored_in and anchored_in.spans == splice.spans
        return splice.text if not is_peer and self.text.startswith(splice.text, offset) else ""

    def _owner_at(self, offset: int) -> Splice | None:
        return next((self._applied.get(span.owner) for span in self.spans(offset, offset + 1)), None)

    def _shown(self, start: int, end: int) -> list[int]:
        return [
            index
            for index in range(len(self._pieces))
            if max(start, self._offsets[index]) < min(end, self._offsets[index + 1])
        ]

    def _place(self, offset: int, joins_next: bool) -> Piece:
        places = []
        first_removed: dict[str, int] = {}
        last_removed: dict[str, int] = {}
        for index, piece in enumerate(self._pieces):
            start, end = self._offsets[index : index + 2]
            if start < offset < end:
                return Piece(piece.owner, piece.start + offset - start, "")
            if start == offset and not piece.text:
                places.append(index)
            for key in piece.removed_by:
                first_removed.setdefault(key, index)
                last_removed[key] = index

        def entanglement(index: int) -> tuple[bool, int]:
            in_removal = any(first < index < last_removed[key] for key, first in first_removed.items())
            return in_removal, self._pieces[index].depth

        return self._pieces[min(reversed(places) if joins_next else places, key=entanglement)]
