"""Relative links and anchors that lead nowhere."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from specpanel.spec.blocks import Block, visible_text
from specpanel.spec.document import MAX_SPEC_BYTES, Spec, parse
from specpanel.spec.markup import find_markup

_ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//")
_NAMED = re.compile(r"""\b(?:id|name)\s*=\s*["']?([^"'\s>]+)|\{#([\w-]+)\}""")
_GIVEN_BY_GITHUB = re.compile(r"|top|readme|l\d+(?:c\d+)?(?:-l\d+(?:c\d+)?)?")


def dead_links(
    spec: Spec, path: str, read: Callable[[str], bytes | None], exists: Callable[[str], bool]
) -> Iterator[tuple[str, int, str]]:
    """The rule, offset and message for each."""
    for kind, url, block in find_markup(spec.text, spec.blocks):
        if kind == "html" or _ELSEWHERE.match(url) or url.startswith("![") or not _is_used(spec, block):
            continue
        location, _, fragment = url.partition("#")
        name, fragment = unquote(location.partition("?")[0]), unquote(fragment)
        target = _resolve(path, name)
        at = max(spec.text.find(unquote(url), block.start, block.end), block.start)
        if target is None:
            continue
        if target != path and not exists(target):
            yield "dead-link", at, f"The link to {name} leads nowhere: the repository has no {target}."
        elif fragment and (text := spec.text if target == path else _markdown(target, read)):
            wanted = fragment.lower().removeprefix("user-content-")
            if wanted not in _anchors(text) and not _GIVEN_BY_GITHUB.fullmatch(wanted):
                yield "dead-anchor", at, f"No heading in {name or 'this spec'} has the anchor #{fragment}."


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading."""
    kept = (c for c in title.lower() if c in " -_" or unicodedata.category(c)[0] in "LM" or c.isdecimal())
    return "".join(kept).replace(" ", "-")


def _is_used(spec: Spec, block: Block) -> bool:
    """A link definition that nothing refers to shows no link, and a footnote is none."""
    if block.kind != "definition":
        return True
    label = spec.source(block).partition("[")[2].partition("]")[0]
    return not label.startswith("^") and _label_counts(spec.text)[label.lower()] > 0


@lru_cache(maxsize=1)
def _label_counts(text: str) -> Counter[str]:
    return Counter(re.findall(r"\[([^\[\]]+)\](?![:(\[])", text.lower()))


def _resolve(path: str, name: str) -> str | None:
    """None for the repository's root and for what lies outside, such as GitHub's own pages."""
    if not name:
        return path
    target = posixpath.normpath(posixpath.join(posixpath.dirname(path), name).lstrip("/"))
    return None if target.partition("/")[0] in (".", "..") or not target.isprintable() else target


def _markdown(path: str, read: Callable[[str], bytes | None]) -> str:
    data = read(path) if path.lower().endswith((".md", ".markdown")) else None
    return data.decode(errors="replace") if data and len(data) <= MAX_SPEC_BYTES else ""


@lru_cache(maxsize=32)
def _anchors(text: str) -> frozenset[str]:
    anchors = {
        (html or braces).lower().removeprefix("user-content-") for html, braces in _NAMED.findall(text)
    }
    seen: Counter[str] = Counter()
    for block in parse(text).blocks:
        if block.kind == "heading":
            # A title that is a reference link shows only its first bracket.
            name = slug(visible_text(re.sub(r"(?<=\])\[[^\[\]]*\]", "", block.content)))
            anchors.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return frozenset(anchors)
