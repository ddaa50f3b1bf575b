"""Lines as Markdown counts them. `str.splitlines` also breaks at form feeds and U+2028."""

import re
from typing import NamedTuple

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n|\n|\r")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")


class Cut(NamedTuple):
    """`text`, with LF line ends, takes the place of `start:end`."""

    start: int
    end: int
    text: str


def split_lines(text: str) -> list[str]:
    """The lines, each with its line end."""
    return _LINE.findall(text)


def to_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """The text without what an editor may change unasked: the BOM and the kind of line end."""
    return to_lf(text.removeprefix(BOM))


def line_start(text: str, offset: int) -> int:
    """Where the line around `offset` starts. The BOM is no part of the first line."""
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1, int(text.startswith(BOM)))


def line_stop(text: str, offset: int) -> int:
    """Where the line around `offset` stops, before its line end."""
    found = LINE_END.search(text, offset)
    return found.start() if found else len(text)


def next_line(text: str, offset: int) -> int:
    found = LINE_END.search(text, offset)
    return found.end() if found else len(text)


def line_end_near(text: str, offset: int) -> str:
    found = LINE_END.search(text, offset) or LINE_END.search(text, max(line_start(text, offset) - 2, 0))
    return found[0] if found else "\n"
