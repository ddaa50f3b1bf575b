"""Quotes from sources, and what checking them makes of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.review.sources import Source, SourceRef
from specpanel.spec.quotes import find_quote

# A word or a bare figure stands in any file, so finding it proves nothing.
SHORTEST_QUOTE_BYTES = 6


class Quote(Frozen):
    source: str = Field(description="The source's name, as given.")
    quote: str = Field(description="One unbroken passage, copied exactly, with any figure you rely on.")


class Fact(Frozen):
    """A checked quote. With no `ref` it was not found, and warrants nothing."""

    source: str
    quote: str
    ref: SourceRef | None = None
    first_line: int = 0
    last_line: int = 0

    @property
    def verified(self) -> bool:
        return self.ref is not None

    def shares_words_with(self, other: "Fact") -> bool:
        """One quote holds the other, or both stand on the same line of a source."""
        on_one_line = self.first_line <= other.last_line and other.first_line <= self.last_line
        if self.verified and other.verified and self.source == other.source and on_one_line:
            return True
        return bool(find_quote(self.quote, other.quote) or find_quote(other.quote, self.quote))


@dataclass(frozen=True)
class Evidence:
    """All that one seat was shown and may quote: sources, and facts that others disclosed."""

    sources: tuple[Source, ...] = ()
    disclosed: tuple[Fact, ...] = ()

    def check(self, cited: Quote) -> Fact:
        unverified = Fact(source=cited.source, quote=cited.quote)
        if len("".join(cited.quote.split()).encode()) < SHORTEST_QUOTE_BYTES:
            return unverified
        # The same words can stand in several files. The one that the seat named comes first, and mostly
        # spares us indexing the others.
        named = Evidence(
            tuple(source for source in self.sources if source.ref.name == cited.source),
            tuple(fact for fact in self.disclosed if fact.source == cited.source),
        )
        return named._first_with(cited.quote) or self._first_with(cited.quote) or unverified

    def check_all(self, quotes: Iterable[Quote]) -> tuple[Fact, ...]:
        return tuple(self.check(quote) for quote in quotes)

    def texts(self) -> list[str]:
        shown = [excerpt.text for source in self.sources for excerpt in source.excerpts]
        return shown + [fact.quote for fact in verified(self.disclosed)]

    def _first_with(self, quote: str) -> Fact | None:
        found = (_find(source, quote) for source in self.sources)
        disclosed = (fact for fact in verified(self.disclosed) if find_quote(fact.quote, quote))
        return next(filter(None, chain(found, disclosed)), None)


def verified(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(fact for fact in facts if fact.verified))


def _find(source: Source, quote: str) -> Fact | None:
    for excerpt in source.excerpts:
        for start, end in find_quote(excerpt.text, quote):
            return Fact(
                source=source.ref.name,
                quote=quote,
                ref=source.ref,
                first_line=excerpt.first_line + excerpt.text.count("\n", 0, start),
                last_line=excerpt.first_line + excerpt.text.count("\n", 0, end - 1),
            )
    return None
