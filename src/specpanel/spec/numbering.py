"""Ids for new requirements. Seats that cannot see each other all pick the next one."""

import re
from collections.abc import Iterable
from string import ascii_lowercase, digits

from specpanel.spec.requirements import REQUIREMENT_ID
from specpanel.spec.syntax import CONTAINERS

_DEFINED = re.compile(rf"^(?>{CONTAINERS.pattern})[ \t#|*_\[\]]*+{REQUIREMENT_ID.pattern}", re.M)


def renumbered(text: str, spec: str, other_texts: Iterable[str]) -> str:
    """`text`, with the next free id in place of each new one that another text also defines."""
    in_spec, in_others = set(_DEFINED.findall(spec)), set(_DEFINED.findall("\n".join(other_texts)))
    for name in _DEFINED.findall(text):
        if name in in_others and name not in in_spec:
            free = _next_free(name, {*in_spec, *in_others, *_DEFINED.findall(text)})
            text = _renamed(text, name, free, but_for=in_spec)
    return text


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
