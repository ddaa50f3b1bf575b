"""From a model's "replace this" or "insert after this" to a splice."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.spec.document import SECTION_MARKER, Spec, parse
from specpanel.spec.draft import Draft
from specpanel.spec.guards import objection
from specpanel.spec.inserting import insertion
from specpanel.spec.lines import BOM, Cut, line_end_near, line_stop, to_lf
from specpanel.spec.quotes import find_quote
from specpanel.spec.replacing import replacement
from specpanel.spec.splices import Span, Splice
from specpanel.spec.syntax import SENTENCE_END, opens
from specpanel.spec.wrapping import wrap

_DISTINCTIVE = 30  # characters; shorter text may rightly stand twice in a section


class Change(Frozen):
    section: str = Field(description="The id of the section that holds the anchor, such as S3.")
    action: Literal["replace", "insert_after"]
    anchor: str = Field(description="Spec text, copied exactly. Short, but unique in its section.")
    text: str = Field(
        description="For replace: what takes the anchor's place; empty deletes it. For insert_after: only "
        "the new text. A sentence continues the anchor's line. Start a list item, table row or heading with "
        "its Markdown marker, and a new paragraph with a blank line."
    )


class Placement(Frozen):
    splice: Splice
    section: str
    section_id: str
    base_section_id: str
    before: str
    after: str
    passage: tuple[Span, ...]


class Misplaced(Exception):
    """The change cannot be made. The message is written for the model that proposed it."""


def place(base: str, applied: Sequence[Splice], change: Change, key: str) -> Placement:
    draft = Draft(base, applied)
    spec = parse(draft.text)
    start, end = _locate(spec, change)
    new = _as_written(change.text)
    replaces = change.action == "replace"
    cut = replacement(spec, start, end, new) if replaces else _insert(spec, draft, start, end, new)
    if spec.text[cut.start : cut.end] == cut.text:
        raise Misplaced("The edit changes nothing: the text says what the anchor says.")
    worded = wrap(spec, *cut, anchor=end - 1)
    text = worded.replace("\n", line_end_near(spec.text, cut.start))
    after = spec.text[start : cut.start] + worded + spec.text[cut.end : end] if replaces else worded
    if reason := objection(spec, cut._replace(text=text), after):
        raise Misplaced(reason)
    splice = draft.splice(key, cut.start, cut.end, text, joins_next=replaces and cut.start == start)
    focus = min(max(cut.start, start), end - 1)
    section = spec.section_at(focus)
    return Placement(
        splice=splice,
        section=section.title,
        section_id=section.id,
        base_section_id=parse(base).section_at(draft.base_offset(focus)).id,
        before=to_lf(spec.text[start:end]) if replaces else "",
        after=to_lf(after).strip() if new.strip() else "",
        passage=draft.spans(start, end) if replaces else splice.spans,
    )


def passage_of(base: str, applied: Sequence[Splice], quote: str) -> tuple[Span, ...]:
    """The spans of a quote that stands exactly once, else nothing."""
    draft = Draft(base, applied)
    found = find_quote(draft.text, _as_written(quote))
    return draft.spans(*found[0]) if len(found) == 1 else ()


def _as_written(text: str) -> str:
    return SECTION_MARKER.sub("", to_lf(text)).replace(BOM, "").replace("\0", "")


def _locate(spec: Spec, change: Change) -> tuple[int, int]:
    anchor, wanted = _as_written(change.anchor), change.section.strip().upper()
    named = next((section for section in spec.sections if section.id == wanted), None)
    # Searching one section first spares indexing the whole spec anew after every edit.
    inside = (
        [(named.start + a, named.start + b) for a, b in find_quote(spec.source(named), anchor)]
        if named
        else []
    )
    found = inside or find_quote(spec.text, anchor)
    if not found:
        raise Misplaced(f"The anchor {_shortened(anchor)} is not in the spec. Copy the words exactly.")
    if len(found) > 1:
        sections = ", ".join(list(dict.fromkeys(spec.section_at(start).id for start, _ in found))[:8])
        raise Misplaced(
            f"The anchor {_shortened(anchor)} is ambiguous: it stands {len(found)} times, in {sections}. "
            "Name the right section, and quote enough to be unique in it."
        )
    return found[0]


def _shortened(anchor: str) -> str:
    return f'"{anchor}"' if len(anchor) <= 80 else f'"{anchor[:80]}…"'


def _insert(spec: Spec, draft: Draft, start: int, end: int, new: str) -> Cut:
    anchor = spec.text[start:end]
    echo = find_quote(new, anchor)[:1]
    is_whole = SENTENCE_END.search(anchor) or (opens(anchor) and end == line_stop(spec.text, end))
    if echo and is_whole and not new[: echo[0][0]].strip():
        new = new[echo[0][1] :]
    if not new.strip():
        raise Misplaced("The edit changes nothing: there is no new text to insert.")
    cut = insertion(spec, end, new)
    follows = spec.text[cut.start : cut.start + 2 * len(cut.text)].lstrip()
    section = spec.source(spec.section_at(end - 1))
    if any(at == 0 for at, _ in find_quote(follows, new)) or (
        len(new) > _DISTINCTIVE and find_quote(section, new)
    ):
        raise Misplaced("The edit changes nothing: the section already has this text.")
    at = cut.start
    while (earlier := draft.insertion_after(end - 1, at)) and _shape(to_lf(earlier)) == _shape(cut.text):
        at += len(earlier)  # Several insertions after one anchor keep the order in which they were made.
    return Cut(at, at, cut.text)


def _shape(text: str) -> tuple[str, str, bool]:
    margin = text[: len(text) - len(text.lstrip())]
    return margin, opens(text), text.endswith("\n") or bool(SENTENCE_END.search(text))
