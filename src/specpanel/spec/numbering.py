"""Ids for new requirements. Seats that cannot see each other all pick the next one."""

import re
from collections.abc import Iterable

_DEFINED = re.compile(r"^[\s>#|*_+\[-]*(?P<id>(?P<prefix>[A-Z]{1,5}-?)(?P<number>\d{1,4}))\b(?!\.\d)", re.M)


def renumbered(text: str, spec: str, other_texts: Iterable[str]) -> str:
    """`text`, with the next free id in place of each new one that another text also defines."""
    in_spec = {found["id"] for found in _DEFINED.finditer(spec)}
    others = "\n".join(other_texts)
    taken = {found["id"] for found in _DEFINED.finditer(others)} - in_spec
    for new in list(_DEFINED.finditer(text)):
        if new["id"] in taken:
            defined = _DEFINED.finditer(f"{spec}\n{others}\n{text}")
            last = max(int(found["number"]) for found in defined if found["prefix"] == new["prefix"])
            text = re.sub(rf"\b{new['id']}\b", f"{new['prefix']}{last + 1:0{len(new['number'])}}", text)
    return text
