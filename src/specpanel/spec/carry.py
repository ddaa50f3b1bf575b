"""Carrying our edits over to a spec that a person has changed meanwhile."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from specpanel.spec.diffs import Difference, differences
from specpanel.spec.lines import BOM, Cut, line_end_near, plain, split_lines
from specpanel.spec.syntax import WORD

_TOKEN = re.compile(rf"{WORD}|\n[ \t]*(?=[^\W\d])|.", re.S)


class _Stretch(NamedTuple):
    """Changes that touch each other, and what each side has in their place."""

    ancestor: slice
    ours: slice
    theirs: slice
    contested: bool


def carry(ancestor: str, ours: str, theirs: str) -> str | None:
    """`theirs` with the changes from `ancestor` to `ours`. None if the two sides conflict."""
    if theirs == ancestor:
        return ours
    base, mine, other = (split_lines(_terminated(plain(text))) for text in (ancestor, ours, theirs))
    offsets = [0, *accumulate(map(len, other))]
    cuts = []
    for stretch in _stretches(differences(base, mine), differences(base, other)):
        old, new, current = map("".join, (base[stretch.ancestor], mine[stretch.ours], other[stretch.theirs]))
        merged = _merge_words(old, new, current) if stretch.contested else [Cut(0, len(current), new)]
        if merged is None:
            return None
        shift = offsets[stretch.theirs.start]
        cuts += [Cut(shift + start, shift + end, text) for start, end, text in merged]
    return _apply(theirs, cuts)


def _merge_words(ancestor: str, ours: str, theirs: str) -> list[Cut] | None:
    if ours == theirs:
        return []
    if (merged := _side_by_side(ancestor, ours, theirs)) is not None:
        return [Cut(0, len(theirs), merged)]
    base, mine, other = (_TOKEN.findall(text) for text in (ancestor, ours, theirs))
    offsets = [0, *accumulate(map(len, other))]
    cuts = []
    for stretch in _stretches(differences(base, mine), differences(_unwrapped(base), _unwrapped(other))):
        start, end = offsets[stretch.theirs.start], offsets[stretch.theirs.stop]
        if not stretch.contested:
            cuts.append(Cut(start, end, "".join(mine[stretch.ours])))
        elif _unwrapped(mine[stretch.ours]) != _unwrapped(other[stretch.theirs]):
            return None
    return cuts


def _side_by_side(ancestor: str, ours: str, theirs: str) -> str | None:
    """One side only added lines, next to those that the other changed."""
    for adder, changer in ((ours, theirs), (theirs, ours)):
        if ancestor and changer.count("\n") <= ancestor.count("\n"):
            above, found, below = f"\n{adder}".partition(f"\n{ancestor}")
            if found and not set((above + "\n" + below).split("\n")) & set(changer.split("\n")) - {""}:
                return f"{above}\n{changer}{below}"[1:]
    return None


def _unwrapped(tokens: Sequence[str]) -> list[str]:
    return [" " if token[0] == "\n" else token for token in tokens]


def _stretches(ours: list[Difference], theirs: list[Difference]) -> Iterator[_Stretch]:
    """Those in which we changed something."""
    changes = sorted([(change, side) for side, all_of in enumerate((ours, theirs)) for change in all_of])
    growth, index = [0, 0], 0
    while index < len(changes):
        start = end = changes[index][0].old_start
        starts = [start + grown for grown in growth]
        changed = [False, False]
        while index < len(changes) and changes[index][0].old_start <= end:
            change, side = changes[index]
            changed[side] = True
            growth[side] = change.new_end - change.old_end
            end, index = max(end, change.old_end), index + 1
        if changed[0]:
            sides = slice(starts[0], end + growth[0]), slice(starts[1], end + growth[1])
            yield _Stretch(slice(start, end), *sides, contested=changed[1])


def _terminated(text: str) -> str:
    return text if text.endswith(("\n", "\r")) else text + line_end_near(text, len(text))


def _apply(theirs: str, cuts: list[Cut]) -> str:
    """The cuts' offsets count a line end as one character, and no BOM."""
    text = _terminated(theirs)
    pairs = [found.start() - earlier for earlier, found in enumerate(re.finditer("\r\n", text))]
    parts, kept_from = [], 0
    for cut in cuts:
        start, end = (at + text.startswith(BOM) for at in cut[:2])
        start, end = start + bisect_left(pairs, start), end + bisect_left(pairs, end)
        parts += [text[kept_from:start], cut.text.replace("\n", line_end_near(text, start))]
        kept_from = end
    merged = "".join(parts) + text[kept_from:]
    return merged if text == theirs else merged.removesuffix("\n").removesuffix("\r")
