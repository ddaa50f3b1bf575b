"""Filling a template, and keeping the result within a size."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from specpanel.render import escape, outcomes, words
from specpanel.render.reader import Reader
from specpanel.review.critique import DIMENSIONS, ROUNDS
from specpanel.review.findings import SKEPTICS

if TYPE_CHECKING:
    from jinja2 import Environment

COMMENT_LIMIT = 64_000  # characters; a marker line still fits under GitHub's limit

_FENCE = re.compile(r" ?(`{3,})[^`]*$")


def page(template: str, reader: Reader, **values: object) -> str:
    """Templates may be free with blank lines: outside fences, each run of them becomes one."""
    text = _environment().get_template(f"{template}.md.j2").render(reader=reader, **values)
    return "\n\n".join(_blocks(text)) + "\n"


def fit(text: str, notice: str) -> str:
    """Leave out the sections that do not fit in a comment, and say so."""
    if len(text) <= COMMENT_LIMIT:
        return text
    kept, room = [], COMMENT_LIMIT - len(notice) - 1
    for section in _sections(text):
        if len(section) <= room:
            kept.append(section)
            room -= len(section)
    return f"{''.join(kept)}{notice}\n"


def _blocks(text: str) -> Iterator[str]:
    lines: list[str] = []
    ticks = ""
    for line in [*text.split("\n"), ""]:
        if ticks:
            lines.append(line)
            ticks = "" if line.strip() == ticks else ticks
        elif line.strip():
            lines.append(line.rstrip())
            ticks = opening[1] if (opening := _FENCE.match(line)) else ""
        elif lines:
            yield "\n".join(lines)
            lines = []


def _sections(text: str) -> list[str]:
    """Each heading with its text, and each fold."""
    sections: list[list[str]] = [[]]
    depth = 0
    for block in _blocks(text):
        if not depth and block.startswith(("#", "<details>")):
            sections.append([])
        sections[-1].append(f"{block}\n\n")
        depth += block.startswith("<details>") - (block == "</details>")
        if not depth and block == "</details>":
            sections.append([])
    return ["".join(section) for section in sections]


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=StrictUndefined,
        finalize=escape.inline,
        autoescape=True,  # which marks the output of macros as markup
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # A template is mostly used once, so compiling it costs more than running it.
    )
    filters = (escape.cell, escape.code, escape.fence, escape.link, escape.paragraphs)
    phrases = (words.clip, words.cost, words.count, words.listed, words.sentence, words.upper_first)
    environment.filters |= {function.__name__: function for function in (*filters, *phrases)}
    environment.filters["join"] = escape.joined  # Jinja's own would escape for HTML only.
    environment.globals.update(
        words=words, outcomes=outcomes, DIMENSIONS=DIMENSIONS, ROUNDS=ROUNDS, SKEPTICS=SKEPTICS
    )
    return environment
