"""What an edit brings in that neither the spec nor its sources hold."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from specpanel.spec.blocks import read_blocks
from specpanel.spec.lines import to_lf
from specpanel.spec.markup import find_markup
from specpanel.spec.numbers import Quantity, quantities

_ARTICLES = ("one", "一")
_URL = re.compile(
    r"(?:(?<![a-z])[a-z]{2,12}://|\bwww\.|\bmailto:)[^\s<>\"`\[\]()|，。）]+|(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[a-z][\w-]+)+",
    re.I,
)


def new_numbers(after: str, known: Iterable[str]) -> list[str]:
    """The numbers in `after`, as written, that the known texts lack, or have only in other units."""
    return _unsupplied(quantities(after), known)


def new_measures(spec: str, edited: str, known: Iterable[str]) -> list[str]:
    """The new numbers with a unit, also where an edit changed only the figure or only the unit."""
    old = set(to_lf(spec).split("\n\n"))
    changed = "\n\n".join(paragraph for paragraph in to_lf(edited).split("\n\n") if paragraph not in old)
    return _unsupplied((found for found in quantities(changed) if found.unit), known)


def new_markup(after: str, known: Iterable[str]) -> list[str]:
    """The images, raw HTML, comments and URLs in `after` that the known texts lack."""
    # `after` is a fragment: what looks like indented code may be the inside of a list item.
    fresh = list(dict.fromkeys(_markup(after) + _markup(re.sub(r"(?m)^[ \t]+", "", after))))
    for text in known if fresh else ():
        fresh = [item for item in fresh if not _holds(text, item)]
    return list(dict.fromkeys(value for _, value in fresh))


def _unsupplied(wanted: Iterable[Quantity], known: Iterable[str]) -> list[str]:
    """A bare number may have its unit in a name or a column's heading, so it agrees with any."""
    texts = list(known)
    lacking: dict[object, str] = {}
    for number, value, written_unit, unit in wanted:
        if number.lower() in _ARTICLES:
            continue
        units = {other for text in texts for other in _units_by_value(text).get(value, ())}
        if not units:
            lacking[value] = number
        elif unit and units.isdisjoint((unit, "")):
            lacking[value, unit] = f"{number} {written_unit}"
    return list(lacking.values())


@lru_cache(maxsize=64)
def _units_by_value(text: str) -> dict[object, set[str]]:
    units: dict[object, set[str]] = {}
    for found in quantities(text):
        units.setdefault(found.value, set()).add(found.unit)
    return units


def _holds(text: str, item: tuple[str, str]) -> bool:
    kind, value = item
    is_path = kind == "link" and not re.search(r":|//|\\|^www\.|@", value)
    return item in _markup(text) or (is_path and value in text)


@lru_cache(maxsize=64)
def _markup(text: str) -> tuple[tuple[str, str], ...]:
    marked = [
        (kind, " ".join(value.split()) if kind == "html" else unquote(value))
        for kind, value, _ in find_markup(text, read_blocks(text))
        if value and not value.startswith("#")
    ]
    bare = [("link", unquote(url.rstrip(".,;:!?*_'"))) for url in _URL.findall(text)]
    return (*marked, *bare)
