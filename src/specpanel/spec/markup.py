"""The links, images and raw HTML that a Markdown text holds."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from specpanel.spec.blocks import Block, inline_tokens

_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<[A-Za-z?!][^<>]*>?", re.S)
_IMAGE_BY_REFERENCE = re.compile(r"!\[[^\[\]]*\](?:\[[^\[\]]*\])?")


class Markup(NamedTuple):
    kind: Literal["link", "image", "html"]
    value: str
    """The target of a link or an image, or an opening tag or a comment as written."""
    block: Block


def find_markup(text: str, blocks: Iterable[Block]) -> Iterator[Markup]:
    for block in blocks:
        if block.kind == "definition":
            yield Markup("link", block.content, block)
        elif block.kind == "html":
            yield from (Markup("html", tag, block) for tag in _TAG.findall(block.content))
        elif block.kind == "row":
            for cell in cells(text[block.start : block.end]):
                yield from _inline(cell, block)
        elif block.kind in ("paragraph", "heading"):
            yield from _inline(block.content, block)


def cells(row: str) -> list[str]:
    """What stands between a row's borders, the margins outside them included."""
    return re.split(r"(?<!\\)\|", row)


def _inline(content: str, block: Block) -> Iterator[Markup]:
    if not any(sign in content for sign in ("<", "](", "![")):
        return
    for token in inline_tokens(content):
        if token.type == "link_open":
            yield Markup("link", str(token.attrs["href"]), block)
        elif token.type == "image":
            yield Markup("image", str(token.attrs["src"]), block)
        elif token.type == "html_inline" and not token.content.startswith("</"):
            yield Markup("html", token.content, block)
        elif token.type == "text":
            yield from (Markup("image", image, block) for image in _IMAGE_BY_REFERENCE.findall(token.content))
