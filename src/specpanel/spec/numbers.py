"""The quantities in a text, each with one value for all its spellings."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from specpanel.spec.units import unit_of

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{digit: value for value, digit in enumerate("零一二三四五六七八九")},
    "两": 2,
}
_SCALES = {
    **{"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9},
    **{"k": 10**3, "m": 10**6, "bn": 10**9},
    **{"十": 10, "百": 100, "千": 10**3, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8},
}
_SCALE_WORD = "(?:dozen|hundred|thousand|million|billion)"
_SMALL_WORD = f"(?:{'|'.join(f'{_TENS} {_UNITS}'.split()[::-1])})"
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_UNITS.split()[1:10])})\b|{_SMALL_WORD}\b)"
_SCALED = rf"(?:{_BELOW_100}[ -])?{_SCALE_WORD}\b"

_NOT_A_QUANTITY = (
    r"(?m:^[ \t>*+-]*+\d{1,3}[.)](?=\s))",  # list numbering
    r"(?m:^\#{1,6}\ +\d+(?:\.\d+)*\.?(?=\s)|^[ \t>*+-]*+\d+(?:\.\d+)+\.(?=\s))",  # outline numbering
    r"(?<!\S)\(\d\)|\[\^\w+\]|&\#?\w+;|[\#§]\ ?\d+(?:\.\d+)*",
    r"https?://[^\s)>]+|\]\([^()\s]*\)",
    r"\b(?:[A-Z][A-Z0-9]*[a-z]?|(?i:utf|sha|iso|aes))(?:-\d++(?:\.\d+)*+(?![a-z]{2}|s\b))+",  # ids
    r"\b(?:RFC|ISO|IEEE|Story|Phase|Table|Figure|Anforderung|Abschnitt|Punkt|Regel"
    r"|(?i:requirement|criterion|scenario|section|step|rule|item))\ \d+(?:\.\d+)*",  # cross-references
    r"\b(?i:requirements|criteria|sections|steps|rules)\ \d+(?:(?:,|\ and|\ or|\ to)\ \d+)+",
    r"\b(?:HTTP/[\d.]+|2FA|[23]D|(?i:two-(?:factor|way|phase)|zero-(?:trust|based)))\b",
)
_NUMBER = re.compile(
    "|".join(_NOT_A_QUANTITY)
    + r"|(?P<figure>(?:[1-9]\d{0,2}(?P<mark>[,._' ])\d{3}(?:(?P=mark)\d{3})*(?!\d)(?:(?!(?P=mark))[.,]\d+)?"
    + r"|\d+(?:(?:\.\d+)+|(?<!,\d),\d{1,2}(?![,\d]))?|(?<![\w.])\.\d+))"
    + rf"(?P<scale>(?:[kKM]|bn)\b|\s{_SCALE_WORD}\b|[千万萬亿億])?"
    + rf"|(?P<words>(?i:\b(?:{_SCALED}(?:[ -](?:and\ )?(?:{_SCALED}|{_BELOW_100})){{0,6}}|{_BELOW_100}))"
    + r"|(?<!第)[一二两三四五六七八九十][零一二三四五六七八九十百千万亿]{0,12}"
    + r"(?=[秒天日周年次回个個条件倍]|分钟|分間|小时|時間))"
    + r"|[A-Za-z_][A-Za-z_]*+(?:\d++(?:\.\d+|[A-Za-z_]++\d*+)*+)?",  # any other word, with the digits in it
    re.ASCII,
)


class Quantity(NamedTuple):
    number: str  # as written
    value: Decimal | str  # a dotted version is its own value
    written_unit: str
    unit: str


def quantities(text: str) -> Iterator[Quantity]:
    text = unicodedata.normalize("NFKC", re.sub("[²³¹]", " ", text))
    for found in _NUMBER.finditer(text):
        if found["words"]:
            yield Quantity(found[0], _spelled_out(found["words"]), *unit_of(text, *found.span()))
        elif figure := found["figure"]:
            figure = figure.replace(found["mark"] or "_", "").replace(",", ".")
            scale = _SCALES.get((found["scale"] or "").strip().lower(), 1)
            value = figure if figure.count(".") > 1 else Decimal(figure) * scale
            yield Quantity(found[0], value, *unit_of(text, *found.span()))


def _spelled_out(words: str) -> Decimal:
    parts: list[int] = []
    for word in re.findall(r"[a-z]+|[^\s-]", words.lower()):
        if scale := _SCALES.get(word):
            smaller = sum(part for part in parts if part < scale)
            parts = [*(part for part in parts if part >= scale), (smaller or 1) * scale]
        else:
            parts.append(_SMALL.get(word, 0))
    return Decimal(sum(parts))
