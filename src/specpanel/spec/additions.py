"""What an edit brings in that neither the spec nor its sources hold."""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from specpanel.spec.blocks import read_blocks
from specpanel.spec.markup import find_markup
from specpanel.spec.numbers import quantities

_ARTICLES = ("one", "一")
_URL = re.compile(
    r"(?:(?<![a-z])[a-z]{2,12}://|\bwww\.|\bmailto:)[^\s<>\"`\[\]()|，。）]+|(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[a-z][\w-]+)+",
    re.I,
)


def new_numbers(after: str, known: Iterable[str]) -> list[str]:
    """The numbers in `after`, as written, whose value stands in none of the known texts."""
    found = {value: written for written, value in quantities(after) if written.lower() not in _ARTICLES}
    for text in known if found else ():
        found = {value: written for value, written in found.items() if value not in _values(text)}
    return list(found.values())


def new_markup(after: str, known: Iterable[str]) -> list[str]:
    """The images, raw HTML, comments and URLs in `after` that the known texts lack."""
    # `after` is a fragment: what looks like indented code may be the inside of a list item.
    fresh = list(dict.fromkeys(_markup(after) + _markup(re.sub(r"(?m)^[ \t]+", "", after))))
    for text in known if fresh else ():
        fresh = [item for item in fresh if not _holds(text, item)]
    return list(dict.fromkeys(value for _, value in fresh))


@lru_cache(maxsize=64)
def _values(text: str) -> frozenset[object]:
    return frozenset(value for _, value in quantities(text))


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
