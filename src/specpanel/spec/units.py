"""The unit that a number is written with, under one name for all its spellings."""

import re

# Things counted, such as rows, have too many synonyms to be units. A lone `m` has too many meanings.
_SPELLINGS = {
    "ms": "ms|msecs?|millis|milliseconds?|millisekunden?|毫秒|ミリ秒",
    "second": "(?-i:s)|secs?|seconds?|sek|sekunden?|秒",
    "minute": "mins?|minute[ns]?|分[钟鐘間]?",
    "hour": "(?-i:h)|hrs?|hours?|std|stunden?|stündig(?:e[mnrs]?)?|[个個]?小[时時]|時間",
    "day": "(?-i:d)|days?|(?:werk|arbeits|kalender)?tag(?:e[ns]?)?|tägig(?:e[mnrs]?)?|天|[个個]?(?:工作)?日",
    "week": "wks?|weeks?|wochen?|[周週]|[个個]?星期",
    "month": "months?|monat(?:e[ns]?)?|[个個かカヶ]月",
    "year": "yrs?|years?|jahr(?:e[ns]?)?|年",
    "bit": "bits?",
    "byte": "bytes?|字节|バイト",
    "kB": "ki?b|kilobytes?",
    "MB": "mi?b|megabytes?",
    "GB": "gi?b|gigabytes?",
    "TB": "ti?b|terabytes?",
    "percent": "%|per ?cent|prozent",
    "dollar": r"\$|usd|dollars?|美元",
    "euro": "€|eur|euros?",
    "pound": "£|gbp",
    "mm": "mm|millimet(?:er|re)s?",
    "cm": "cm|[cz]entimet(?:er|re)s?",
    "km": "km|kilomet(?:er|re)s?",
    "kg": "kg|kilogramm?s?",
    "pixel": "px|pixels?",
}
_ANY = "|".join(f"(?P<{name}>{spellings})" for name, spellings in _SPELLINGS.items())
_FOLLOWING = re.compile(
    r"(?:(?:[-–~]| to | bis )\d[\d.,]*+)?"  # the rest of a range
    r"[*_`]*+(?:[-‐]| *+(?:(?:\r\n?|\n)[ \t>]*+(?!\w++ *+[:=]))?)[*_`]*+"  # a key on the next line is no unit
    rf"(?:(?:business|working|calendar)[ -])?(?:{_ANY})(?:(?<![a-z])|(?![a-zß-ÿ\d=]|_\w))",
    re.I,
)
_SIGN = re.compile(rf"(?=[$€£])(?:{_ANY}) ?\Z")


def unit_of(text: str, start: int, end: int) -> tuple[str, str]:
    """As written and by name, for the number at `start:end`. Both are empty if it has none that is known."""
    found = _SIGN.search(text, max(start - 2, 0), start) or _FOLLOWING.match(text, end)
    return (found[found.lastgroup], found.lastgroup) if found and found.lastgroup else ("", "")
