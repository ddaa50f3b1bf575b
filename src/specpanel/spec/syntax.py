"""What a line of Markdown starts with, for text that is not yet part of a document."""

import re

CJK = r"\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
WORD = rf"\d+(?:[.,]\d+)+|(?:[^\W{CJK}]|[\u0300-\u036f])+"
MARKER = r"(?:[-*+]|\d{1,9}[.)])"
CONTAINERS = re.compile(rf"(?:[ \t]*(?:>|{MARKER}(?=[ \t])))*[ \t]*")
ITEM = re.compile(rf"(?P<indent>[ \t>]*)(?P<marker>{MARKER})[ \t]+")
SENTENCE_END = re.compile(r"[.!?:。！？：][)\"'”’*_`]*\s*\Z")

_IS_CJK = re.compile(f"[{CJK}]")
_OPENERS = {
    "rule": r"(?:[-*_=][ \t]*){3,}$|[-=]+$",
    "item": rf"{MARKER}(?:[ \t]|$)",
    "row": r"\|",
    "heading": r"#{1,6}(?:[ \t]|$)",
    "fence": r"```|~~~",
    "quote": r">",
    "html": r"<(?:!--|/?(?:details|div|table|p|pre|summary|ul|ol|h\d)\b)",
    "definition": r"\[[^\]\n]+\]:",
}
_OPENER = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _OPENERS.items()), re.M)


def opens(text: str) -> str:
    """The kind of block that the text would open at the start of a line. Empty for prose."""
    found = _OPENER.match(text.lstrip())
    return (found.lastgroup or "") if found else ""


def space_between(left: str, right: str) -> str:
    """What a soft line break stands for: nothing, next to Chinese or Japanese."""
    return "" if _IS_CJK.search(left[-1:] + right[:1]) else " "


def continuation(line: str) -> str:
    """What a further line needs in front to stay in this line's quotes and list items."""
    found = CONTAINERS.match(line)
    return re.sub(r"[^>\t]", " ", found[0]) if found else ""
