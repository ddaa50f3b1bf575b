"""Text as search terms, in any script and any style of identifier."""

import math
import re
from collections import Counter
from itertools import chain, pairwise

_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else ord(" ") for byte in range(256)
)
_UNSPACED = "\u3041-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PARTS = re.compile(rf"[{_UNSPACED}]+|[A-Z]+(?![a-zß-ÿ])|[^\W\d_{_UNSPACED}][^\W\d_A-Z{_UNSPACED}]*")
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ies|ed|es|en|(?<!s)s|e|y)\Z")
_STEM_LENGTH = 7  # Also joins a German compound with its first word.
_STOP_WORDS = frozenset(
    """a an and are as at be but by can do does for from given has have if in into is it its may must no not
    of on or shall should so than that the their then there these they this to was we when which will with
    der die das den dem des ein eine einer und oder ist sind wird werden mit von zu für auf im nicht""".split()
)


def words(text: str) -> list[bytes]:
    """Bytes, because they split several times faster than text does."""
    return text.encode(errors="replace").translate(_SEPARATORS).split()


def terms_of(word: str) -> list[str]:
    """The stems of a word's parts and, marked with `=`, an identifier as a whole."""
    parts = _PARTS.findall(word)
    terms = []
    for part in parts:
        if "\u3041" <= part[0] <= "\ud7af":
            terms += map("".join, pairwise(part))
        elif len(part) > 1 and (lower := part.casefold()) not in _STOP_WORDS:
            terms.append(_ENDING.sub("", lower)[:_STEM_LENGTH])
    if len(parts) > 1 and word.isascii():
        terms.append("=" + "".join(parts).lower())
    return terms


class Query(dict[bytes, tuple[str, ...]]):
    """The spec's terms. As a mapping: which of them each word holds, worked out once per word."""

    def __init__(self, text: str) -> None:
        counts: Counter[str] = Counter()
        for word, count in Counter(words(text)).items():
            for term in terms_of(word.decode()):
                counts[term] += count
        self.weights = {term: 1 + math.log(count) for term, count in counts.items()}

    def __missing__(self, word: bytes) -> tuple[str, ...]:
        self[word] = found = tuple(term for term in terms_of(word.decode()) if term in self.weights)
        return found

    def count(self, text: str) -> Counter[str]:
        return Counter(chain.from_iterable(map(self.__getitem__, words(text))))
