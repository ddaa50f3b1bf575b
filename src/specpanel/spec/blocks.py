"""The block structure of Markdown, with offsets.

The text is read in sections, and those in smaller chunks. Both are cached by content, so after an edit
only its section is put together again, and only its chunk is parsed again.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from specpanel.spec.lines import split_lines

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Lines that close every open block, a fence or raw HTML aside.
_FRESH_START = re.compile(r"\n(?:(?=#{1,6} |[-*+] [^\s|:-])|\r?\n(?=\S))")
_HEADING_START = re.compile(r"\n(?=#{1,6} )")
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


class Chunk(NamedTuple):
    """Lines that parse alike wherever they stand."""

    start: int
    blocks: tuple[Block, ...]
    """With offsets from `start`."""
    closed: bool

    def placed(self, kind: str = "") -> list[Block]:
        return [
            Block(block.start + self.start, block.end + self.start, *block[2:])
            for block in self.blocks
            if not kind or block.kind == kind
        ]


def read_blocks(text: str) -> Iterator[Block]:
    """Every block, a container before what it holds."""
    return (block for chunk in read_sections(text) for block in chunk.placed())


def read_sections(text: str, start: int = 0) -> Iterator[Chunk]:
    """The text from `start` on, in chunks that begin at a heading."""
    return _chunks(text, start, _HEADING_START, _read_section)


def _chunks(
    text: str, start: int, boundary: re.Pattern[str], read: Callable[[str], tuple[tuple[Block, ...], bool]]
) -> Iterator[Chunk]:
    cuts = [start, *(found.end() for found in boundary.finditer(text, start)), len(text)]
    first, last = 0, len(cuts) - 1
    while first < last:
        reach = 1
        while True:
            stop = min(first + reach, last)
            blocks, closed = read(text[cuts[first] : cuts[stop]])
            if closed or stop == last:
                break
            reach *= 2
        yield Chunk(cuts[first], blocks, closed)
        first = stop


@lru_cache(maxsize=1 << 14)
def _read_section(text: str) -> tuple[tuple[Block, ...], bool]:
    chunks = list(_chunks(text, 0, _FRESH_START, _read_chunk))
    return tuple(block for chunk in chunks for block in chunk.placed()), chunks[-1].closed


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
