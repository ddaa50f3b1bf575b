"""Paths and other names, as a message lists them."""

from collections.abc import Iterable, Sequence

MOST_NAMED = 5


def as_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def first_few(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else ""
    return as_code(names[:MOST_NAMED]) + more
