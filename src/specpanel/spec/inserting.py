"""Where inserted text belongs, and the spaces, blank lines and indentation that it needs there."""

import re
import textwrap

from specpanel.spec.blocks import Block
from specpanel.spec.document import Spec
from specpanel.spec.lines import Cut, line_start, line_stop, next_line
from specpanel.spec.requirements import REQUIREMENT_LABEL
from specpanel.spec.syntax import CONTAINERS, ITEM, continuation, opens, space_between
from specpanel.spec.wrapping import wrapped_width

_LABEL = re.compile(rf"\*\*[^*\n]+(?::\*\*|\*\*:)|{REQUIREMENT_LABEL.pattern}")
_CLOSERS = re.compile(r"[*_`\"”)]+(?=\s|\Z)")
_ATTACHED = re.compile(r"[,;:!?)]|\.(?!\w)")


def insertion(spec: Spec, end: int, new: str) -> Cut:
    """`new` after the anchor that stops at `end`."""
    around = spec.blocks_at(end - 1)
    body = re.sub(r"\A\s*\n", "", new).rstrip()
    kind = opens(body)
    if not around:
        return _lines(spec, next_line(spec.text, end), body, apart=True)
    inner, at_line_end = around[-1], not spec.text[end : line_stop(spec.text, end)].strip()
    at_block_end = not spec.text[end : inner.end].strip()
    if inner.kind == "code" or (inner.kind in ("fence", "html") and not at_block_end):
        if at_line_end or "\n" in new:
            return _lines(spec, next_line(spec.text, end), _indented_like(spec, end, body))
        return Cut(end, end, new if new[0] == " " or _ATTACHED.match(new) else " " + new)
    if kind == "row" and inner.kind in ("row", "table"):
        return _row(spec, around, body)
    if kind == "item":
        return _item(spec, around, body)
    breaks = new[: len(new) - len(new.lstrip())].count("\n")
    if not kind and "\n\n" not in body:
        if inner.kind == "paragraph":
            return _prose(spec, around, end, body, breaks)
        if not breaks and inner.kind in ("row", "heading") and not at_line_end:
            return _sentence(spec, end, body)
    return _block(spec, around, body)


def _prose(spec: Spec, around: list[Block], end: int, body: str, breaks: int) -> Cut:
    paragraph = around[-1]
    line = _line(spec, end)
    at_line_end = not spec.text[end : line_stop(spec.text, end)].strip()
    labelled = at_line_end and _LABEL.match(body.lstrip()) and _LABEL.match(paragraph.content)
    if labelled and breaks < 2 and (item := ITEM.match(_line(spec, paragraph.start))):
        return _item(spec, around, f"{item['marker']} {body.lstrip()}")
    if not breaks and not labelled:
        return _sentence(spec, end, body)
    if breaks < 2 and at_line_end and "\n" in paragraph.content and not wrapped_width(spec, paragraph):
        hard_break = "  " * line.endswith("  ")
        return _lines(spec, next_line(spec.text, end), _indent(body, continuation(line)) + hard_break)
    return _block(spec, around, body)


def _sentence(spec: Spec, end: int, body: str) -> Cut:
    text, body = spec.text, body.strip()
    if body[0].isupper() and text[end - 1] not in ".!?" and re.match(r"[.!?](\s|\Z)", text[end : end + 2]):
        end += body[-1] in ".!?"  # The anchor left out its full stop.
    if text[end - 1] in ".!?:" and (closers := _CLOSERS.match(text, end)):
        end = closers.end()
    body = re.sub(r"\n(?![ \t>])", "\n" + continuation(_line(spec, end)), body)
    return Cut(end, end, body if _ATTACHED.match(body) else space_between(text[end - 1], body) + body)


def _row(spec: Spec, around: list[Block], body: str) -> Cut:
    table = next(block for block in around if block.kind == "table")
    after_header = next_line(spec.text, next_line(spec.text, table.start))
    at = max(around[-1].end, after_header) if around[-1].kind == "row" else after_header
    return _lines(spec, at, _indent(body, continuation(_line(spec, table.start))))


def _item(spec: Spec, around: list[Block], body: str) -> Cut:
    new = ITEM.match(body)
    items = [(b, found) for b in around if b.kind == "item" and (found := ITEM.match(_line(spec, b.start)))]
    if not new:
        return _block(spec, around, body)
    if not items:
        return _first_item(spec, around, body, new)
    alike = [(b, found) for b, found in items if found["marker"][0].isdigit() == new["marker"][0].isdigit()]
    level = [(b, found) for b, found in alike if new["indent"] and found["indent"] == new["indent"]]
    innermost, marker = items[-1]
    if not level and (not alike or len(new["indent"]) >= len(marker["indent"]) + 2):
        return _lines(spec, innermost.end, _indent(body, continuation(marker[0])))
    sibling, marker = (level or alike)[-1]
    return _lines(spec, sibling.end, _marked_like(marker, body), apart=_is_loose(spec, sibling))


def _first_item(spec: Spec, around: list[Block], body: str, new: re.Match[str]) -> Cut:
    """After a heading or a lead-in, an item joins the list that follows."""
    following = _next_block(spec, around[0])
    marker = ITEM.match(_line(spec, following.start)) if following and following.kind == "item" else None
    if not following or not marker or marker["marker"][0].isdigit() != new["marker"][0].isdigit():
        return _block(spec, around, body)
    return _lines(spec, following.start, _marked_like(marker, body) + "\n" * _is_loose(spec, following))


def _marked_like(sibling: re.Match[str], body: str) -> str:
    """Another bullet character would start another list."""
    marker = sibling["marker"][-1]
    pattern = r"(?m)^(\d+)[.)](?= )" if marker in ".)" else r"(?m)^()[-*+](?= )"
    return _indent(re.sub(pattern, rf"\g<1>{marker}", _indent(body, "")), sibling["indent"])


def _is_loose(spec: Spec, item: Block) -> bool:
    """Blank lines stand between this item and its siblings."""
    near = spec.blocks_near(item.start, item.end)
    peers = [b for b in near if b.kind == "item" and b.nested == item.nested and b != item]
    below = next((b for b in peers if b.start >= item.end), None)
    above = next((b for b in reversed(peers) if b.end <= item.start), None)
    for peer in (below, above):
        if peer and _list_style(spec, peer) == _list_style(spec, item):
            gap = spec.text[min(peer.end, item.end) : max(peer.start, item.start)]
            if not gap.strip(" \t\r\n>"):
                return bool(gap)
    return False


def _list_style(spec: Spec, item: Block) -> str:
    found = ITEM.match(_line(spec, item.start))
    return found["indent"] + found["marker"][-1] if found else ""


def _block(spec: Spec, around: list[Block], body: str) -> Cut:
    last = around[0]
    if last.kind == "item":
        following = _next_block(spec, last)
        list_goes_on = following and following.kind == "item"
        if opens(body) != "heading" and (list_goes_on or body.startswith("  ")):
            item = [block for block in around if block.kind == "item"][-1]
            return _lines(spec, item.end, _indent(body, continuation(_line(spec, item.start))), apart=True)
        for block in spec.blocks_near(last.end, len(spec.text)):
            if block.start >= last.end and not block.nested:
                if block.kind != "item":
                    break
                last = block
    return _lines(spec, last.end, body if body.startswith(("    ", "\t")) else body.lstrip(), apart=True)


def _lines(spec: Spec, at: int, body: str, *, apart: bool = False) -> Cut:
    """Whole lines at the start of a line, or at the end of a text that has no final newline."""
    prefix = CONTAINERS.match(body)
    quoted = prefix and ">" in prefix[0] and opens(body.lstrip("> ")) == "item" and ">" in _line(spec, at - 1)
    blank = (continuation(body).rstrip() if quoted else "") + "\n" if apart else ""
    if spec.text[at - 1] not in "\r\n":
        return Cut(at, at, f"\n{blank}{body}")
    crowded = _line(spec, at).strip(" \t>")
    return Cut(at, at, f"{blank}{body}\n{blank if crowded else ''}")


def _next_block(spec: Spec, block: Block) -> Block | None:
    later = spec.blocks_near(block.end, len(spec.text))
    return next((other for other in later if other.start >= block.end), None)


def _line(spec: Spec, offset: int) -> str:
    offset -= spec.text[offset - 1 : offset + 1] == "\r\n"
    return spec.text[line_start(spec.text, offset) : line_stop(spec.text, offset)]


def _indent(body: str, prefix: str) -> str:
    if ">" in prefix:
        body = re.sub(r"(?m)^ *(?:> ?)+", "", body)
    return "\n".join(
        (prefix + line) if line else prefix.rstrip() for line in textwrap.dedent(body).split("\n")
    )


def _indented_like(spec: Spec, offset: int, code: str) -> str:
    """Code keeps the indentation that it was given, or else takes that of the line above."""
    line = _line(spec, offset)
    if code[0] in " \t" or "\n" in code:
        return code
    return line[: len(line) - len(line.lstrip())] + code
