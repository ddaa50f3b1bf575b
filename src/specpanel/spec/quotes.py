"""Finding a quote whatever its white space and typography."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache

_TYPOGRAPHY = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "‘’‚‛′ʼ‹›"), "'"),
    **dict.fromkeys(map(ord, "“”„‟″«»"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    ord("…"): "...",
}
_TOKEN = re.compile(r"[!-,.-~]+|[-‐‑‒–—―−]+|[^\s\ufeff\u200b\u00ad]")
_LEADER = re.compile(r"(?<![^\r\n])[ \t]*+(?:(?:>[ \t]*)+|(?://[/!]?|#+|\*|--|;+)(?=\s))")
_DIGITS = re.compile(r"\d+")
_INSIDE_NUMBER = re.compile(r"(?<=\d)(?=[.,_]?\d)|(?<=\d[.,_])(?=\d)")
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai


@cache
def fold_character(character: str) -> str:
    """One spelling for all the ways to type a character."""
    return unicodedata.normalize("NFD", character.translate(_TYPOGRAPHY))


def find_quote(text: str, quote: str) -> list[tuple[int, int]]:
    """The offsets of every match. No match starts or ends inside a number or a word."""
    if not any(character.isalnum() for character in quote):
        return []
    needle, digits = _Index(quote).folded, _digits(quote)
    has_leader = _LEADER.match(quote)
    found = {
        (start, end)
        for index in _indexes(text)[: 1 if has_leader else None]
        for start, end in index.find(needle)
        if _is_boundary(text, start) and _is_boundary(text, end) and _digits(text[start:end]) == digits
    }
    if has_leader:  # The quote may keep the leader of its first line and drop those of the others.
        words = quote.lstrip("#*>;/- \t")
        leader = quote[: len(quote) - len(words)].lstrip()
        ends = {end for _, end in found}
        rest = [(start, end) for start, end in find_quote(text, words) if end not in ends]
        found |= {(start - len(leader), end) for start, end in rest if text.endswith(leader, 0, start)}
    return sorted(found)


class _Index:
    """A text without its white space, and the way back to its offsets."""

    def __init__(self, text: str) -> None:
        self.folded_starts, self.starts, self.ends = array("l"), array("l"), array("l")
        self.parts: list[str] = []
        length = 0
        for token in _TOKEN.finditer(text):
            part = token[0]
            if part[0] == "-" or not part.isascii():
                part = fold_character(part[0])
            self.parts.append(part)
            self.folded_starts.append(length)
            self.starts.append(token.start())
            self.ends.append(token.end())
            length += len(part)
        self.folded = "".join(self.parts)

    def find(self, needle: str) -> Iterator[tuple[int, int]]:
        at = -1
        while (at := self.folded.find(needle, at + 1)) >= 0:
            stop = at + len(needle)
            first = bisect_right(self.folded_starts, at) - 1
            last = bisect_right(self.folded_starts, stop - 1) - 1
            start, end = self._offset(first, at), self._offset(last, stop)
            if start is not None and end is not None:
                yield start, end

    def _offset(self, token: int, position: int) -> int | None:
        """None inside a character that was folded to several."""
        into, length = position - self.folded_starts[token], len(self.parts[token])
        if into == length:
            return self.ends[token]
        return (
            self.starts[token] + into
            if into == 0 or length == self.ends[token] - self.starts[token]
            else None
        )


@lru_cache(maxsize=256)
def _indexes(text: str) -> list[_Index]:
    without_leaders = _LEADER.sub(lambda leader: " " * len(leader[0]), text)
    return [_Index(variant) for variant in dict.fromkeys((text, without_leaders))]


def _digits(text: str) -> list[str]:
    return _DIGITS.findall(text.translate(_TYPOGRAPHY))


def _is_boundary(text: str, offset: int) -> bool:
    if offset in (0, len(text)):
        return True
    pair = text[offset - 1 : offset + 1]
    in_word = max(pair) < _FIRST_UNSPACED_SCRIPT and pair[1].isalpha() and _is_letter(pair[0])
    return not (in_word or unicodedata.combining(pair[1]) or _INSIDE_NUMBER.match(text, offset))


def _is_letter(character: str) -> bool:
    return character.isalpha() or bool(unicodedata.combining(character))
