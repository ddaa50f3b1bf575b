"""Ids as a model cites them: in any letter case, in brackets, or several to a string."""

import re
from collections.abc import Iterable

_ID = re.compile(r"(?<![A-Z\d])[A-Z]\d+|\d+\.\d+")


def ids_in(written: Iterable[str]) -> tuple[str, ...]:
    """Those like A2, R1 or 3.1, each once and in order."""
    return tuple(dict.fromkeys(found for text in written for found in _ID.findall(text.upper())))
