"""A revision as a patch for `git apply`, and as suggestions on a pull request.

Lines here are git's, which end at a line feed only.
"""

import re
from collections.abc import Iterator

from specpanel.frozen import Frozen
from specpanel.spec.diffs import Difference, differences
from specpanel.spec.lines import plain

_CONTEXT = 3


class Suggestion(Frozen):
    first_line: int
    last_line: int
    text: str
    """Whole lines, each ending in LF. Empty deletes."""


def unified_diff(path: str, old: str, new: str) -> str:
    before, after = _lines(old), _lines(new)
    groups: list[list[Difference]] = []
    for change in differences(before, after):
        if not groups or change.old_start - groups[-1][-1].old_end > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(change)
    if not groups:
        return ""
    source, target = _quoted(f"a/{path}"), _quoted(f"b/{path}")
    stop = "\t" * (" " in path)
    lines = [line for group in groups for line in _hunk(before, after, group)]
    body = "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    return f"diff --git {source} {target}\n--- {source}{stop}\n+++ {target}{stop}\n{body}"


def suggestions(head: str, revised: str, patch: str | None) -> tuple[list[Suggestion], str]:
    """What GitHub will take as suggestions, and `head` with the other changes."""
    before, after = _lines(head), _lines(revised)
    hunks = _commentable(patch)
    offered, rest, kept_from = [], [], 0
    for change in _with_a_line_each(before, after):
        old, new = "".join(before[change.old]), "".join(after[change.new])
        in_a_hunk = any(change.old_start + 1 in hunk and change.old_end in hunk for hunk in hunks)
        if (
            old
            and in_a_hunk
            and _as_suggested(old) != _as_suggested(new)
            and not re.search("\r(?!\n)", old + new)
        ):
            first, last = change.old_start + 1, change.old_end
            offered.append(Suggestion(first_line=first, last_line=last, text=_as_suggested(new)))
        else:
            rest += [*before[kept_from : change.old_start], new]
            kept_from = change.old_end
    return offered, "".join(rest + before[kept_from:])


def line_range(head: str, revised: str) -> list[tuple[int, int]]:
    """The first and last line in `head` of each change. An insertion has the line that it would borrow."""
    changes = _with_a_line_each(_lines(head), _lines(revised))
    return [(change.old_start + 1, max(change.old_end, 1)) for change in changes]


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _as_suggested(lines: str) -> str:
    return plain(lines).removesuffix("\n") + "\n" if lines else ""


def _with_a_line_each(before: list[str], after: list[str]) -> list[Difference]:
    """An insertion borrows the line above it, or at the very top the one below.

    A change of blank lines alone joins the change that it follows.
    """
    widened: list[Difference] = []
    for old_start, old_end, new_start, new_end in differences(before, after):
        if old_start == old_end > 0:
            old_start, new_start = old_start - 1, new_start - 1
        elif old_end == 0 and before:
            old_end, new_end = 1, new_end + 1
        if widened:
            last = widened[-1]
            since_last = before[last.old_end : old_end] + after[last.new_end : new_end]
            if old_start < last.old_end or not "".join(since_last).strip():
                old_start, _, new_start, _ = widened.pop()
        widened.append(Difference(old_start, old_end, new_start, new_end))
    return widened


def _commentable(patch: str | None) -> list[range]:
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    try:
        files = PatchSet(f"--- a\n+++ b\n{patch or ''}\n")
    except UnidiffParseError:  # A patch that GitHub cut short.
        return []
    return [
        range(hunk.target_start, hunk.target_start + hunk.target_length) for file in files for hunk in file
    ]


def _hunk(before: list[str], after: list[str], changes: list[Difference]) -> Iterator[str]:
    first, last = changes[0], changes[-1]
    above, below = min(_CONTEXT, first.old_start), min(_CONTEXT, len(before) - last.old_end)
    source = _extent(first.old_start - above, last.old_end + below)
    yield f"@@ -{source} +{_extent(first.new_start - above, last.new_end + below)} @@\n"
    at = first.old_start - above
    for change in changes:
        yield from (f" {line}" for line in before[at : change.old_start])
        yield from (f"-{line}" for line in before[change.old])
        yield from (f"+{line}" for line in after[change.new])
        at = change.old_end
    yield from (f" {line}" for line in before[at : at + below])


def _extent(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _quoted(path: str) -> str:
    escaped = re.sub(r'[\x00-\x1f"\\\x7f]', lambda found: f"\\{ord(found[0]):03o}", path)
    return path if escaped == path else f'"{escaped}"'
