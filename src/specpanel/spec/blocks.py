"""The block structure of Markdown, with offsets.

The text is parsed in chunks that are cached by content, so after an edit only the chunk
that holds it is parsed again.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from specpanel.spec.lines import split_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Lines that close every open block, a fence or raw HTML aside.
_FRESH_START = re.compile(r"\n(?:(?=#{1,6} |[-*+] [^\s|:-])|\r?\n(?=\S))")
_PROBE = "# probe\n"
_KINDS = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "list_item_open": "item",
    "blockquote_open": "quote",
    "table_open": "table",
    "tr_open": "row",
    "fence": "fence",
    "code_block": "code",
    "html_block": "html",
    "hr": "rule",
    "definition": "definition",
}


class Block(NamedTuple):
    """Whole lines, from the first one's start to after the last one's line end."""

    start: int
    end: int
    kind: str
    nested: bool
    content: str
    """Without container markers. For a link definition, its target."""
    level: int
    """Of a heading."""
    unclosed: bool


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"inline_definitions": True}).enable(["table", "strikethrough"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # Nothing is rendered here.
    return parser


def inline_tokens(content: str) -> "list[Token]":
    return markdown().parseInline(content)[0].children or []


@lru_cache(maxsize=1 << 14)
def visible_text(content: str) -> str:
    """What a reader sees of a line of Markdown."""
    shown = {"text", "code_inline"}
    return "".join(
        token.content if token.type in shown else " " * (token.type == "softbreak")
        for token in inline_tokens(content)
    )


def read_blocks(text: str, start: int = 0) -> Iterator[Block]:
    """Every block from `start` on, a container before what it holds."""
    cuts = [start, *(found.end() for found in _FRESH_START.finditer(text, start)), len(text)]
    first, last = 0, len(cuts) - 1
    while first < last:
        reach = 1
        while True:
            stop = min(first + reach, last)
            blocks, closed = _read_chunk(text[cuts[first] : cuts[stop]])
            if closed or stop == last:
                break
            reach *= 2
        shift = cuts[first]
        for block in blocks:
            yield Block(block.start + shift, block.end + shift, *block[2:])
        first = stop


@lru_cache(maxsize=1 << 16)
def _read_chunk(chunk: str) -> tuple[tuple[Block, ...], bool]:
    """The chunk's blocks, and whether a heading after it would be a heading."""
    lines = split_lines(chunk)
    starts = [0, *accumulate(map(len, lines))]
    source = "".join(line.rstrip("\r\n") + "\n" for line in lines) + _PROBE
    tokens: list[Token] = []
    markdown().block.parse(source, markdown(), {}, tokens)
    blocks = []
    for index, token in enumerate(tokens):
        if token.type not in _KINDS or not token.map or token.map[0] >= len(lines):
            continue
        kind, first, stop = _KINDS[token.type], token.map[0], min(token.map[1], len(lines))
        while stop > first + 1 and not lines[stop - 1].strip(" \t\r\n>"):
            stop -= 1
        content = tokens[index + 1].content if kind in ("heading", "paragraph") else token.content
        if token.map[1] > len(lines):
            content = content.removesuffix(_PROBE)
        level = int(token.tag[1]) if kind == "heading" else 0
        nested = token.level > (kind == "item")
        content = token.meta.get("url", content)
        blocks.append(Block(starts[first], starts[stop], kind, nested, content, level, _is_unclosed(token)))
    return tuple(blocks), tokens[-1].type == "heading_close"


def _is_unclosed(token: "Token") -> bool:
    if token.type == "fence" and token.map:
        return token.map[1] - token.map[0] < token.content.count("\n") + 2
    return token.type == "html_block" and token.content.rfind("<!--") > token.content.rfind("-->")
