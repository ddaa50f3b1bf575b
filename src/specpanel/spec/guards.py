"""What no edit may do to a spec."""

import re
from collections.abc import Iterator

from specpanel.spec.additions import new_markup
from specpanel.spec.document import CODE_SPAN, Spec, parse
from specpanel.spec.lines import Cut, line_start, next_line
from specpanel.spec.markup import cells
from specpanel.spec.syntax import CONTAINERS

_GENERATED = re.compile(
    r"(?i:\btoc\b|_toc|table.of.contents|generated|do not (?:edit|modify)|\[\[\[cog|\Ats\Z)"
    r"|(?<![A-Z])(?:BEGIN|START)(?![A-Z])"
)
_GENERATED_END = re.compile(r"\A/|(?<![a-z])(?:end|stop)(?![a-z])|tocstop|\Ate\Z|\Atoc\Z", re.I)
_MARKER_COMMENT = re.compile(r"<!--(.{1,200}?)-->", re.S)
_CHECKBOX = re.compile(rf"{CONTAINERS.pattern}\[([ xX])\](?=\s)")
_LANDMARKS = {"heading": "heading", "fence": "code fence", "row": "table row", "html": "HTML block"}


def objection(spec: Spec, cut: Cut, shown: str) -> str:
    """Why the cut may not be made, or nothing. `shown` is the new wording as reviewers will see it."""
    if any(cut.start < last and first < cut.end for first, last in generated_ranges(spec)):
        return "The edit touches a generated block, which is left alone."
    # Damage that reaches further also shows in the next section, so the rest need not be parsed.
    left = spec.section_at(cut.start - 1).start if cut.start > spec.sections[0].start else 0
    right = spec.section_at(spec.section_at(cut.end).end).end
    old = parse(spec.text[left:right])
    new = parse(spec.text[left : cut.start] + cut.text + spec.text[cut.end : right])
    if cut.start < spec.body_start or new.body_start != old.body_start:
        return "The edit touches the front matter, which is left alone."
    return _damage(old, new, cut.start - left, cut.end - left, shown)


def _damage(old: Spec, new: Spec, start: int, end: int, shown: str) -> str:
    before, after = _checkboxes(old), _checkboxes(new)
    if before != after and (len(before) == len(after) or sum(before) != sum(after)):
        return "The edit changes the state of a checkbox, which is left alone."
    if _left_open(new) > _left_open(old):
        return "The edit leaves a code fence or an HTML comment open. Close it."
    if _broken_rows(new) > _broken_rows(old):
        return "The edit breaks a table row. Keep each row on one line, with as many cells as the header."
    first = line_start(old.text, start)
    last = end if first == end else next_line(old.text, end)
    new_last = last + len(new.text) - len(old.text)
    if changed := _landmarks(old, first, last) ^ _landmarks(new, first, new_last):
        return f"The edit breaks the structure around it: a {_LANDMARKS[min(changed)[0]]} is lost or made."
    if hidden := new_markup(_whole_blocks(new, first, new_last), [shown, _whole_blocks(old, first, last)]):
        return (
            f"With the text around it, the edit makes {hidden[0]} a link, an image or HTML. Quote all of it."
        )
    return ""


def _whole_blocks(spec: Spec, start: int, end: int) -> str:
    touched = [block for block in spec.blocks if block.start <= end and start <= block.end]
    return spec.text[touched[0].start : max(block.end for block in touched)] if touched else ""


def generated_ranges(spec: Spec) -> Iterator[tuple[int, int]]:
    """From each comment that opens a generated block to the one that closes it."""
    opened = None
    for block in spec.blocks_near(spec.text.find("<!--"), spec.text.rfind("<!--")):
        if block.kind not in ("html", "paragraph") or "<!--" not in block.content:
            continue
        for comment in _MARKER_COMMENT.finditer(spec.text, block.start, block.end):
            words = comment[1].strip()
            closes = _GENERATED_END.search(words) and len(words.split()) < 14
            if opened is not None and closes:
                yield opened, comment.end()
                opened = None
            elif (
                opened is None and block.kind == "html" and _GENERATED.search(words) and "MANUAL" not in words
            ):
                opened = comment.start()


def _checkboxes(spec: Spec) -> list[bool]:
    boxes = (_CHECKBOX.match(spec.text, block.start) for block in spec.blocks if block.content[:1] == "[")
    return [box[1] != " " for box in boxes if box]


def _left_open(spec: Spec) -> int:
    prose = [block.content for block in spec.blocks if block.kind != "fence" and "<!--" in block.content]
    bare = [CODE_SPAN.sub("", content) for content in prose]
    return sum(block.unclosed for block in spec.blocks) + sum(s.rfind("<!--") > s.rfind("-->") for s in bare)


def _broken_rows(spec: Spec) -> int:
    broken, header = 0, 0
    for block in spec.blocks:
        if block.kind == "table":
            header = len(cells(spec.text[block.start : next_line(spec.text, block.start)]))
        elif block.kind == "row":
            broken += len(cells(spec.source(block))) != header
    return broken


def _landmarks(spec: Spec, first: int, last: int) -> set[tuple[str, int]]:
    """The blocks that start outside `first:last`, by their distance from it."""
    return {
        (block.kind, block.start - (first if block.start < first else last))
        for block in spec.blocks
        if block.kind in _LANDMARKS and not first <= block.start < last
    }
