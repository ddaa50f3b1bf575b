"""Where two sequences differ. `difflib` takes quadratic time on repeated lines, which specs are full of."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MAX_STEPS = 600  # Beyond this many edits with no unique line between them, a stretch counts as rewritten.


class Difference(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int

    @property
    def old(self) -> slice:
        return slice(self.old_start, self.old_end)

    @property
    def new(self) -> slice:
        return slice(self.new_start, self.new_end)


def differences(old: Sequence[str], new: Sequence[str]) -> list[Difference]:
    """In order, with at least one equal element between any two."""
    pairs = _shortest_script(old, new)
    if pairs is None:
        pairs = []
        anchors = _unique_pairs(old, new)
        for gap in _gaps(anchors, len(old), len(new)):
            inner = _shortest_script(old[gap.old], new[gap.new]) or []
            pairs += [(gap.old_start + x, gap.new_start + y) for x, y in inner]
        pairs = sorted(pairs + anchors)
    return list(_gaps(pairs, len(old), len(new)))


def _gaps(pairs: list[tuple[int, int]], old_length: int, new_length: int) -> Iterator[Difference]:
    old_start = new_start = 0
    for x, y in [*pairs, (old_length, new_length)]:
        if (x, y) != (old_start, new_start):
            yield Difference(old_start, x, new_start, y)
        old_start, new_start = x + 1, y + 1


def _shortest_script(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]] | None:
    """The equal pairs, by Myers' algorithm. None if there are too many edits."""
    rounds = [{1: 0}]
    for steps in range(_MAX_STEPS):
        reach = {}
        for diagonal in range(-steps, steps + 1, 2):
            _, x = _step_onto(diagonal, rounds[-1])
            while x < len(old) and x - diagonal < len(new) and old[x] == new[x - diagonal]:
                x += 1
            reach[diagonal] = x
            if x >= len(old) and x - diagonal >= len(new):
                return _trace_back(rounds, diagonal, x)
        rounds.append(reach)
    return None


def _step_onto(diagonal: int, reach: dict[int, int]) -> tuple[int, int]:
    """The neighbouring diagonal that gets furthest, and where the step from it lands."""
    down, right = reach.get(diagonal + 1, -1), reach.get(diagonal - 1, -2) + 1
    return (diagonal + 1, down) if down >= right else (diagonal - 1, right)


def _trace_back(rounds: list[dict[int, int]], diagonal: int, x: int) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for reach in reversed(rounds):
        previous, landed = _step_onto(diagonal, reach)
        pairs += [(equal, equal - diagonal) for equal in range(x - 1, landed - 1, -1)]
        diagonal, x = previous, reach[previous]
    return pairs[::-1]


def _unique_pairs(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run, in order, of elements that stand once on each side."""
    in_old, in_new = Counter(old), Counter(new)
    place = {element: y for y, element in enumerate(new) if in_old[element] == in_new[element] == 1}
    tails: list[int] = []
    before: dict[int, tuple[int, int]] = {}
    for x, element in enumerate(old):
        if (y := place.get(element)) is not None:
            length = bisect_left(tails, y)
            before[y] = (x, tails[length - 1] if length else -1)
            tails[length : length + 1] = [y]
    pairs = []
    last = tails[-1] if tails else -1
    while last >= 0:
        pairs.append((before[last][0], last))
        last = before[last][1]
    return pairs[::-1]
