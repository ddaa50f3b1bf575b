"""What is wrong with a configuration, and where."""

import difflib
import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from specpanel.errors import BadInput

MAX_LISTED = 20

Key = tuple[str | int, ...]


class Location(NamedTuple):
    file: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Mistake(NamedTuple):
    location: Location
    key: Key
    problem: str

    def __str__(self) -> str:
        key = ".".join(shown(part) for part in self.key if isinstance(part, str))
        return ": ".join(filter(None, [str(self.location), key, self.problem]))


class Invalid(BadInput):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes), key=lambda m: (m.location.file, m.location.line or 0, str(m)))
        lines = [str(mistake) for mistake in self.mistakes[:MAX_LISTED]]
        if len(self.mistakes) > MAX_LISTED:
            lines.append(f"And {len(self.mistakes) - MAX_LISTED} more.")
        heading = f"The configuration has {len(self.mistakes)} mistakes:"
        super().__init__("\n- ".join([heading, *lines]) if len(lines) > 1 else lines[0])


def shown(text: str) -> str:
    """The user's text, short and on one line."""
    return textwrap.shorten(repr(text[:60])[1:-1], 80) + ("…" if len(text) > 60 else "")


def nearest(name: str, valid: Iterable[str]) -> str:
    names = list(valid)
    if close := difflib.get_close_matches(name[:60].lower(), names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}."
