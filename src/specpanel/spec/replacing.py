"""Replacing or deleting a passage while touching as few bytes as possible."""

import re
from typing import NamedTuple

from specpanel.spec.diffs import Difference, differences
from specpanel.spec.document import Spec
from specpanel.spec.lines import Cut, line_start, line_stop, next_line, to_lf
from specpanel.spec.quotes import fold_character
from specpanel.spec.syntax import CONTAINERS, ITEM, WORD, continuation, opens, space_between

_TOKEN = re.compile(rf"(?P<gap>[ \t]*\r?[\r\n][\s>]*|\s+)|{WORD}|.")
_LEAD_IN = re.compile(rf"{CONTAINERS.pattern}(?:#{{1,6}}[ \t]+|\[[ xX]\][ \t]+)?")
_BLANK_LINES = re.compile(r"(?:[ \t>]*(?:\r\n|\n|\r))*")
_CLOSING = tuple(",.;:!?)")
_KEPT_RUN = 6  # tokens; a shorter likeness between two changes is chance


class _Token(NamedTuple):
    text: str
    meaning: str


def replacement(spec: Spec, start: int, end: int, new: str) -> Cut:
    text = spec.text
    if not new.strip():
        return _deletion(spec, start, end)
    if not text[line_start(text, start) : start][-1:].strip():
        new = new.lstrip()
    if not text[end : end + 1].strip():
        new = new.rstrip()
    lead_in = text[line_start(text, start) : start].lstrip()
    if lead_in and _LEAD_IN.fullmatch(lead_in) and opens(new) == opens(lead_in) != opens(text[start:end]):
        start -= len(lead_in)  # The new text repeats a marker that the anchor left out.
    elif re.match(r"[,.;:](\s|$)", new) and text[start - 1 : start] == " " and lead_in:
        start -= 1
    old_tokens, new_tokens = _old_tokens(spec, start, end), _new_tokens(spec, start, new)
    gaps = _real_differences([t.meaning for t in old_tokens], [t.meaning for t in new_tokens])
    if not gaps:
        return Cut(start, start, "")
    parts, kept_from = [], gaps[0].old_start
    for gap in gaps:
        parts += old_tokens[kept_from : gap.old_start] + new_tokens[gap.new]
        kept_from = gap.old_end
    first, last = (start + len(_join(old_tokens[:index])) for index in (gaps[0].old_start, kept_from))
    written = to_lf(_join(parts))
    if last > first and old_tokens[kept_from - 1].meaning.strip() and text[last - 1].isspace():
        return Cut(
            first, first + len(text[first:last].rstrip()), written.rstrip()
        )  # A break in CJK text stays.
    return Cut(first, last, written)


def _join(tokens: list[_Token]) -> str:
    return "".join(token.text for token in tokens)


def _real_differences(old: list[str], new: list[str]) -> list[Difference]:
    merged: list[Difference] = []
    for gap in differences(old, new):
        if merged and gap.old_start - merged[-1].old_end < _KEPT_RUN:
            merged[-1] = merged[-1]._replace(old_end=gap.old_end, new_end=gap.new_end)
        else:
            merged.append(gap)
    if merged:  # The search runs forwards, so it may leave a common ending inside the last difference.
        old_start, old_end, new_start, new_end = merged[-1]
        while old_end > old_start and new_end > new_start and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        merged[-1] = Difference(old_start, old_end, new_start, new_end)
    return merged


def _old_tokens(spec: Spec, start: int, end: int) -> list[_Token]:
    near = spec.blocks_near(start, end)
    prose = [b for b in near if b.kind in ("paragraph", "row") and b.start < end and start < b.end]
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(spec.text, start, end):
        soft = any(block.start <= found.start() and found.end() < block.end for block in prose)
        _append(tokens, found, found[0], soft)
    return tokens


def _new_tokens(spec: Spec, start: int, new: str) -> list[_Token]:
    around = spec.blocks_at(start)
    in_prose = not around or around[-1].kind not in ("fence", "code", "html")
    line = spec.text[line_start(spec.text, start) : start] + new.partition("\n")[0]
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(new):
        written, soft = found[0], in_prose
        if "\n" in written:
            following = new[found.end() :].partition("\n")[0]
            in_prose ^= opens(following) == "fence"
            prefix = continuation(line)
            soft = (
                soft and written.count("\n") == 1 and not opens(following) and not opens(line[len(prefix) :])
            )
            soft = soft and written.count(">") <= prefix.count(">")
            if soft and written.endswith("\n"):
                written += prefix
            line = written.rpartition("\n")[2] + following
        _append(tokens, found, written, soft)
    return tokens


def _append(tokens: list[_Token], found: re.Match[str], written: str, soft: bool) -> None:
    if not found["gap"]:
        tokens.append(_Token(written, "".join(map(fold_character, written))))
    elif not soft:
        tokens.append(_Token(written, re.sub(r"[ \t]+\n", "\n", to_lf(written))))
    elif not tokens or _is_a_space(tokens[-1].text, written, found.string[found.end() : found.end() + 1]):
        tokens.append(_Token(written, " "))
    else:
        tokens[-1] = tokens[-1]._replace(text=tokens[-1].text + written)


def _is_a_space(left: str, gap: str, right: str) -> bool:
    """Next to Chinese or Japanese a line break means nothing, nor does the space that a model makes of it."""
    if "\n" in to_lf(gap):
        return bool(space_between(left, right))
    return bool(space_between(left, "") or space_between("", right))


def _deletion(spec: Spec, start: int, end: int) -> Cut:
    text = spec.text
    first, stop = line_start(text, start), line_stop(text, end)
    before, after = text[first:start], text[end:stop]
    opens_line, closes_line = _LEAD_IN.fullmatch(before), not after.strip()
    if opens_line and closes_line:
        following = next_line(text, end)
        block = spec.blocks_at(end - 1)[-1:]
        goes_on = block and block[0].kind == "paragraph" and following < block[0].end
        if goes_on and ITEM.match(text, first):  # The item's next line moves up to its marker.
            rest = text[following : line_stop(text, following)]
            marker = ITEM.match(text, first)
            return Cut(
                max(start, marker.end() if marker else 0),
                following + len(rest) - len(rest.lstrip(" \t>")),
                "",
            )
        return _whole_lines(spec, first, following)
    if before.endswith(" ") and not opens_line and (closes_line or after.startswith((" ", *_CLOSING))):
        return Cut(start - 1, end, "")
    return Cut(start, end + bool(opens_line and after.startswith(" ")), "")


def _whole_lines(spec: Spec, start: int, end: int) -> Cut:
    text = spec.text
    above = len(text[:start].rstrip(" \t\r\n>"))
    above = line_stop(text, above)
    gap_above = text[next_line(text, above) : start] if spec.body_start < above < start else None
    blank = _BLANK_LINES.match(text, end)
    below = blank.end() if blank else end
    if below == len(text) and gap_above is not None:
        ends_open = not text.endswith(("\n", "\r"))
        return Cut(above if ends_open else start - len(gap_above), end, "")
    if below == len(text):
        return Cut(spec.body_start, below, "")
    if gap_above is None or (gap_above and below > end):
        return Cut(start, below, "")
    return Cut(start, end, "")
