"""Text as search terms, in any script and any style of identifier."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise

from specpanel.spec.lines import plain

MOST_TERMS = 3000

_HEADING = re.compile(r"^#+ .*|^.+\n=+$", re.M)
_SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else ord(" ") for byte in range(256)
)
_OTHER_SPACES = re.compile("[\xa0\u2000-\u200b\u202f\u3000]")
_UNSPACED = "\u3041-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ASCII_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*")
_ANY_PARTS = rf"[{_UNSPACED}]+|[A-Z]+(?![a-zß-ÿ])|[^\W\d_{_UNSPACED}][^\W\d_A-Z{_UNSPACED}]*"
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ings?|ies|ed|es|en|(?<!s)s|e|y)\Z")
_STEM_LENGTH = 7  # Also joins a German compound with its first word.
_COMMON = """a an and are as at be but by can do does for from given has have if in into is it its may must
no not of on or shall should so than that the their then there these they this to was we when which will
with der die das den dem des ein eine einer und oder ist sind wird werden mit von zu für auf im nicht"""
_STOP_WORDS = frozenset(_COMMON.split())


def words(text: str) -> list[bytes]:
    """Bytes, because they split several times faster than text does."""
    return _as_typed(text).encode(errors="replace").translate(_SEPARATORS).split()


def _as_typed(text: str) -> str:
    """Without what a word processor or a Mac does to spaces and accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", _OTHER_SPACES.sub(" ", text))


def parts_of(text: str) -> list[str]:
    return _ASCII_PARTS.findall(text) if text.isascii() else re.findall(_ANY_PARTS, text)


def terms_in(text: str) -> Sequence[str]:
    """The stems of the text's words and, marked with `=`, the whole if it is an identifier of several."""
    parts = parts_of(text)
    if len(parts) == 1:
        return _stems(parts[0])
    terms: list[str] = []
    for part in parts:
        terms += _stems(part)
    if parts and text.isascii():
        terms.append("=" + "".join(parts).lower())
    return terms


@lru_cache(maxsize=2**15)
def _stems(part: str) -> tuple[str, ...]:
    if is_unspaced(part):
        return tuple(map("".join, pairwise(part)))
    lower = part.casefold()
    return () if len(part) < 2 or lower in _STOP_WORDS else (_ENDING.sub("", lower)[:_STEM_LENGTH],)


def is_unspaced(term: str) -> bool:
    """Chinese, Japanese and Korean are matched by pairs of characters."""
    return "\u3041" <= term[0] <= "\ud7af"


def rarity(holders: int, files: int) -> float:
    return math.log(1 + (files - holders + 0.5) / (holders + 0.5))


class Query(dict[bytes, tuple[str, ...]]):
    """The spec's terms. As a mapping: which of them each word holds, worked out once per word."""

    def __init__(self, spec_path: str, text: str) -> None:
        text = _as_typed(plain(text))
        heading = _HEADING.search(text)
        title = " ".join([*spec_path.split("/")[-4:], heading[0] if heading else text[:200]])
        self.title = {term for word in words(title) for term in terms_in(word.decode())}
        self.spelling: dict[str, str] = {}
        self._identifiers: set[bytes] = set()
        counts: Counter[str] = Counter()
        self.words = {word.decode(): count for word, count in Counter(words(text)).most_common()}
        for word, count in self.words.items():
            for term in terms_in(word):
                counts[term] += count
                if term not in self.spelling:
                    part = next((part for part in parts_of(word) if term in _stems(part)), word)
                    self.spelling[term] = term if is_unspaced(term) else part[:40]
        self.weights: dict[str, float] = {term: count**0.8 for term, count in counts.most_common(MOST_TERMS)}

    def __missing__(self, word: bytes) -> tuple[str, ...]:
        terms = terms_in(word.decode())
        self[word] = found = tuple(filter(self.weights.__contains__, terms))
        if found and terms[-1][0] == "=":
            self._identifiers.add(word)
        return found

    def count(self, text: str) -> Counter[str]:
        return self._count(words(text))

    def read(self, text: str) -> tuple[Counter[str], set[bytes]]:
        """The count, and the text's identifiers that hold one of the spec's terms."""
        split = words(text)
        return self._count(split), self._identifiers.intersection(split)

    def _count(self, split: list[bytes]) -> Counter[str]:
        return Counter(chain.from_iterable(filter(None, map(self.__getitem__, split))))
