"""Ids for new requirements. Seats that cannot see each other all pick the next one."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, digits

from specpanel.spec.requirements import REQUIREMENT_ID, USUAL_PREFIX
from specpanel.spec.syntax import CONTAINERS

_DEFINED = re.compile(
    rf"^(?>{CONTAINERS.pattern})[ \t#|*_\[\]]*+{REQUIREMENT_ID.pattern}(?P<mark>[*_\]]* ?[:：.|]?)", re.M
)


def renumbered(text: str, spec: str, other_texts: Iterable[str], quoted: str = "") -> str:
    """`text`, with the next free id in place of each new one that another text also defines.

    A name that the spec or a quote mentions, or that continues no series of the spec's, may be a fact.
    """
    in_others = _defined("\n".join(other_texts))
    shared = [new for new in _DEFINED.finditer(text) if new["id"] in in_others]
    if not shared:  # as with most edits, which so need no pass over the spec
        return text
    definitions = list(_DEFINED.finditer(spec))
    in_spec = {found["id"] for found in definitions}
    series = {found.group("stem", "mark") for found in definitions}
    mentioned = {found["id"] for found in REQUIREMENT_ID.finditer(f"{spec}\n{quoted}")}
    for new in shared:
        name = new["id"]
        continues_series = new.group("stem", "mark") in series and name not in mentioned
        if name not in in_spec and (USUAL_PREFIX.match(name) or continues_series):
            free = _next_free(name, in_spec | in_others | _defined(text))
            text = _renamed(text, name, free, but_for=in_spec)
    return text


def _defined(text: str) -> set[str]:
    return {found["id"] for found in _DEFINED.finditer(text)}


def _next_free(name: str, used: set[str]) -> str:
    """Only the last part moves, so that the requirement stays in its group."""
    if name[-1].isalpha():
        later = (name[:-1] + letter for letter in ascii_lowercase if letter > name[-1])
        return next((other for other in later if other not in used), name)
    stem = name.rstrip(digits)
    last = max(int(found[1]) for other in used if (found := re.match(rf"{re.escape(stem)}(\d+)", other)))
    return f"{stem}{last + 1:0{len(name) - len(stem)}}"


def _renamed(text: str, old: str, new: str, but_for: set[str]) -> str:
    """FR-3.1 and FR-3a move with FR-3."""
    family = re.compile(rf"\A{re.escape(old)}(?!\d)")
    return REQUIREMENT_ID.sub(
        lambda found: found[0] if found[0] in but_for else family.sub(new, found[0]), text
    )
