"""Matching words, whatever the wrapping, emphasis and typography. It shares no code with the product."""

import re
from collections.abc import Iterable

# So many words in a row, the same as in the spec, are a quotation and not the reviewer's own.
QUOTED_RUN = 6
# An item that repeats more of the spec than this points at nothing in it.
MOST_QUOTED = 0.4

_PLAIN = str.maketrans("’‘“”„–—‑", '\'\'"""---', "*`")
_SENTENCE_BREAK = re.compile(r"(?<=[^\d\s][.?!])\s+|(?<=\d[.?!])\s*\n|\n\s*\n|\n(?=\s*(?:[-*#]|\d+\.)\s)")


def flat(text: str) -> str:
    return " ".join(text.translate(_PLAIN).split())


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def count(pattern: str, text: str) -> int:
    return len(re.findall(pattern, flat(text), re.IGNORECASE))


def has_all(patterns: Iterable[str], text: str) -> bool:
    return all(count(pattern, text) for pattern in patterns)


def sentence_with(passage: str, spec: str) -> str:
    """Raises LookupError if the passage stands in no sentence."""
    sentences = [flat(sentence) for sentence in _SENTENCE_BREAK.split(spec)]
    for sentence in sentences:
        if flat(passage) in sentence:
            # Without its list marker, so that renumbering is no change.
            return re.sub(r"^(- (\[.\] )?|\d+\. )", "", sentence)
    raise LookupError(f"{passage!r} is not within one sentence of the spec")


def overlap(quote: str, sentence: str, spec: str) -> bool:
    """Whether some occurrence of the quote in the spec shares text with the sentence."""
    text = flat(spec)
    start = text.index(sentence)
    found = re.finditer(re.escape(flat(quote)), text) if quote.strip() else ()
    return any(match.start() < start + len(sentence) and start < match.end() for match in found)


def own_words(text: str, spec: str) -> tuple[str, bool]:
    """The text without its quotations of the spec, and whether those amount to an echo of it."""
    words = flat(text).split()
    in_spec = set(_runs(flat(spec).split()))
    copied = {at: run for at, run in enumerate(_runs(words)) if run in in_spec}
    quoted = {at + offset for at in copied for offset in range(QUOTED_RUN)}
    own = " ".join(word for at, word in enumerate(words) if at not in quoted)
    return own, len(set(copied.values())) > MOST_QUOTED * len(in_spec)


def _runs(words: list[str]) -> list[tuple[str, ...]]:
    bare = [letters(word) for word in words]
    return [tuple(bare[at : at + QUOTED_RUN]) for at in range(len(bare) - QUOTED_RUN + 1)]
