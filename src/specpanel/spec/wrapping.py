"""Wrapping new text the way its neighbours are wrapped."""

import re
from itertools import pairwise

from specpanel.spec.blocks import Block
from specpanel.spec.document import Spec
from specpanel.spec.lines import line_start, line_stop, to_lf
from specpanel.spec.syntax import SENTENCE_END, continuation, opens

_WIDTHS = range(40, 125)
_SLACK = 8  # A line this much too long reads better than a ragged one.
# Code spans, links and tags are kept whole, and so is a run of spaces, which would end in a hard break.
_WORD = re.compile(r"(?:`[^`]*`|\[[^\[\]]*\]\([^()]*\)|<[^<>]*>|\\ | {2,}|[^ ])+")


def wrap(spec: Spec, start: int, end: int, text: str, anchor: int) -> str:
    """`text`, about to replace `start:end`, with its long lines broken."""
    width = _width_near(spec, anchor)
    if not width or "```" in text or "~~~" in text:
        return text
    head = spec.text[line_start(spec.text, start) : start]
    tail = "" if text.endswith("\n") else spec.text[end : line_stop(spec.text, end)]
    lines = text.split("\n")
    return "\n".join(
        _wrap_line(head * (number == 1), line, tail * (number == len(lines)), width)
        for number, line in enumerate(lines, 1)
    )


def _wrap_line(head: str, line: str, tail: str, width: int) -> str:
    whole = head + line + tail
    prefix = continuation(whole)
    is_code = len(prefix) >= 4 and whole.startswith("    ") and not head and opens(whole) != "item"
    if len(whole) <= width + _SLACK or is_code or opens(whole[len(prefix) :]) or " | " in whole:
        return line
    words = list(_WORD.finditer(whole, len(prefix)))
    spaces = [
        left.end()
        for left, right in pairwise(words)
        if len(head) <= left.end() < len(head + line) and not opens(right[0]) and right[0][0] != "<"
    ]
    broken, line_begins = list(line), 0
    for space, following in pairwise([*spaces, len(whole)]):
        if following - line_begins > width:
            broken[space - len(head)] = "\n" + prefix
            line_begins = space + 1 - len(prefix)
    return "".join(broken)


def _width_near(spec: Spec, offset: int) -> int:
    """The width of the paragraph here, or else of its section. 0 where lines are not wrapped."""
    around = spec.blocks_at(offset)
    if around and around[-1].kind in ("fence", "code", "html"):
        return 0
    if around and (width := wrapped_width(spec, around[-1])):
        return width
    section = spec.section_at(offset)
    near = spec.blocks_near(section.start, section.end)
    paragraphs = [b for b in near if b.kind == "paragraph" and section.start <= b.start < section.end]
    nearest = sorted(paragraphs, key=lambda block: abs(block.start - offset))[:12]
    width = max((wrapped_width(spec, block) for block in nearest), default=0)
    longest = max((len(line) for block in nearest for line in _breakable_lines(spec, block)), default=0)
    return width if longest <= width + _SLACK else 0


def wrapped_width(spec: Spec, block: Block) -> int:
    """0 unless this is a paragraph whose lines break in mid-sentence because they are full."""
    if block.kind != "paragraph":
        return 0
    width = max(map(len, _breakable_lines(spec, block)), default=0)
    lines = to_lf(spec.source(block)).rstrip().split("\n")
    full = any(
        len(line) > width * 0.7 and not SENTENCE_END.search(line) and not line.endswith("  ")
        for line, following in pairwise(lines)
        if not following.lstrip(" >").startswith("**")
    )
    return width if full and width in _WIDTHS else 0


def _breakable_lines(spec: Spec, block: Block) -> list[str]:
    return [
        line for line in to_lf(spec.source(block)).split("\n") if "://" not in line and " " in line.strip()
    ]
