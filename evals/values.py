"""Figures that no file of a case supplies. Written apart from the product's own check, to test it."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

Value = tuple[str, Decimal]  # a dimension, empty for a bare number, and an amount in its base unit

_UNITS = {
    r"ms|milliseconds?": ("time", 1),
    r"s|secs?|seconds?|sekunden?": ("time", 1000),
    r"mins?|minutes?|minuten": ("time", 60_000),
    r"h|hours?|stunden?": ("time", 3_600_000),
    r"days?|\w*tage?n?": ("time", 86_400_000),
    r"weeks?|wochen?": ("time", 604_800_000),
    r"months?|monate?n?": ("months", 1),
    r"years?|jahre?n?": ("months", 12),
    r"bytes?": ("size", 1),
    r"kb": ("size", 10**3),
    r"mb": ("size", 10**6),
    r"gb": ("size", 10**9),
    r"%|percent|prozent": ("share", 1),
    r"kg": ("weight", 1),
    r"mm": ("length", 1),
    r"digits?": ("digits", 1),
}
_COUNTING = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
    "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn",
)
_WORDS = {word: number for words in _COUNTING for number, word in enumerate(words.split(), 2)}
_WORDS |= {"twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90}

_REFERENCE = r"(?:requirements?|req\.?|sections?|steps?|decisions?|adr|anforderung(?:en)?|§)\s*"
_NOT_A_VALUE = re.compile(
    rf"^\s*(?:[-*]\s+)?\d+[a-z]?[.)](?=\s|$)|{_REFERENCE}\d+(?:\s*(?:,|and|to|und|bis|[-–])\s*\d+)*"
    r"|\b[a-z]+-?\d+\w*|\S*/\S*\.\w+",
    re.MULTILINE,
)
_NUMBER = re.compile(
    rf"(?P<clock>\b\d\d?:\d\d\b)|(?P<number>\b\d+(?:[,_]\d{{3}})*(?:[.,]\d+)?k?|\b(?:{'|'.join(_WORDS)})\b)"
    r"(?:[\s-]*(?:(?:working|business|calendar)\s+)?(?P<unit>%|[^\W\d_]+))?"
)
_ONE_OF_A_UNIT = re.compile(r"\b(?:an?|one|each|every|per|the) (?=\w)")


def supplied(texts: Iterable[str]) -> set[Value]:
    """A bare number may take a unit from elsewhere on its line, as in `TIMEOUT_SECONDS = 10`."""
    known: set[Value] = {("", Decimal(0)), ("", Decimal(1))}
    for text in texts:
        known.update(value for _, value in _values(_ONE_OF_A_UNIT.sub("1 ", text)))
        known.update(value for _, value in _values(text))
        for line in text.lower().splitlines():
            units = [unit for word in re.findall(r"%|[^\W\d_]+", line) if (unit := _unit(word))]
            known.update(("", _amount(found["number"])) for found in _matches(line) if found["number"])
            bare = [amount for _, (dimension, amount) in _values(line) if not dimension]
            known.update((dimension, amount * size) for amount in bare for dimension, size in units)
    return known


def invented(text: str, known: set[Value]) -> list[str]:
    return list({value: words for words, value in _values(text) if value not in known}.values())


def _matches(text: str) -> Iterator[re.Match[str]]:
    return _NUMBER.finditer(_NOT_A_VALUE.sub(" ", re.sub(r"[*`]", "", text.lower())))


def _values(text: str) -> Iterator[tuple[str, Value]]:
    for found in _matches(text):
        if found["clock"]:
            yield found[0], ("clock", Decimal(found[0].replace(":", ".")))
        elif unit := _unit(found["unit"] or ""):
            yield found[0], (unit[0], _amount(found["number"]) * unit[1])
        else:
            yield found["number"], ("", _amount(found["number"]))


def _unit(word: str) -> tuple[str, int] | None:
    return next((unit for pattern, unit in _UNITS.items() if re.fullmatch(pattern, word)), None)


def _amount(number: str) -> Decimal:
    if number in _WORDS:
        return Decimal(_WORDS[number])
    return Decimal(re.sub(r"[,_](?=\d{3})", "", number).replace(",", ".").replace("k", "e3"))
