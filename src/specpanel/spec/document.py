"""A spec as text and sections. The text keeps its BOM and line ends, so encoding it gives the file back."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from specpanel.errors import BadInput
from specpanel.frozen import Frozen
from specpanel.git import is_lfs_pointer
from specpanel.spec.blocks import Block, Chunk, read_sections, visible_text
from specpanel.spec.diffs import differences
from specpanel.spec.lines import BOM, plain, split_lines
from specpanel.spec.markup import find_markup

MAX_SPEC_BYTES = 1_000_000
SECTION_MARKER = re.compile(r"<!-- ?S\d+ ?-->\n?")
CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`).+?(?<!`)\1(?!`)", re.S)

_ONE_LINER = 200  # bytes, which suits scripts without spaces too
_FRONT_MATTER = re.compile(
    r"\ufeff?(---|\+\+\+)[ \t]*[\r\n]+(?:#[^\r\n]*+[\r\n]++)*+[\w\"'-][\w\"' -]*[:=]"
    r".*?[\r\n](?:\1|\.\.\.)[ \t]*(?:\r\n|\n|\r|\Z)",
    re.S,
)
_TITLE_FIELD = re.compile(r"^title *[:=] *(.+)", re.M | re.I)
_IMAGE = re.compile(r"!\[[^\[\]]*\][(\[]|<img\b", re.I)


def refuse_oversize(size: int, name: str) -> None:
    if size > MAX_SPEC_BYTES:
        raise BadInput(f"{name} has {size:,} bytes, and a spec may have {MAX_SPEC_BYTES:,}. Split it.")


def decode(data: bytes, name: str) -> str:
    refuse_oversize(len(data), name)
    if is_lfs_pointer(data):
        raise BadInput(f"{name} is a Git LFS pointer. Commit the spec as an ordinary file.")
    if b"\0" in data:
        raise BadInput(f"{name} is not UTF-8 text: it holds NUL bytes, as UTF-16 does. Save it as UTF-8.")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name} is not UTF-8 text (see line {line}). Save it as UTF-8.") from error


class Section(Frozen):
    """A heading and its own text, up to the next heading of any level."""

    id: str
    title: str
    level: int
    start: int
    end: int
    line: int


@dataclass(frozen=True, eq=False)
class Spec:
    text: str

    @cached_property
    def body_start(self) -> int:
        """The offset after the BOM and the front matter."""
        found = _FRONT_MATTER.match(self.text)
        return found.end() if found else int(self.text.startswith(BOM))

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(self.blocks_near(0, len(self.text)))

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        headings = [block for chunk in self._chunks for block in chunk.placed("heading") if not block.nested]
        starts = [*(heading.start for heading in headings), len(self.text)]
        sections = [
            Section(
                id=f"S{number}",
                title=visible_text(heading.content).strip(),
                level=heading.level,
                start=heading.start,
                end=starts[number],
                line=self.line_at(heading.start),
            )
            for number, heading in enumerate(headings, 1)
        ]
        if not headings or plain(self.text[: starts[0]]).strip():
            sections.insert(0, Section(id="S0", title="", level=0, start=0, end=starts[0], line=1))
        return tuple(sections)

    @property
    def title(self) -> str:
        if heading := next((section.title for section in self.sections if section.title), ""):
            return heading
        field = _TITLE_FIELD.search(plain(self.text[: self.body_start]))
        return field[1].strip().strip("\"'") if field else ""

    @property
    def has_images(self) -> bool:
        likely = [block for block in self.blocks if _IMAGE.search(self.text, block.start, block.end)]
        return any(
            kind == "image" or value.lower().startswith("<img")
            for kind, value, _ in find_markup(self.text, likely)
        )

    @property
    def is_thin(self) -> bool:
        """Headings and comments aside, there is at most one short line."""
        body = [
            line
            for block in self.blocks
            if block.kind not in ("heading", "rule") and not block.nested and not self.is_comment(block)
            for line in split_lines(self.source(block))
        ]
        return len(body) <= 1 and len("".join(body).strip().encode()) <= _ONE_LINER

    def source(self, part: Block | Section) -> str:
        return self.text[part.start : part.end]

    def is_comment(self, block: Block) -> bool:
        return block.kind == "html" and block.content.lstrip().startswith("<!--")

    def blocks_at(self, offset: int) -> list[Block]:
        """The blocks around an offset, from the outside in."""
        return [block for block in self.blocks_near(offset, offset) if block.start <= offset < block.end]

    def blocks_near(self, start: int, end: int) -> Iterator[Block]:
        """Those between two offsets, and the others of their sections. After an edit, cheaper than all."""
        first, stop = (bisect_right(self._chunks, at, key=lambda chunk: chunk.start) for at in (start, end))
        return (block for chunk in self._chunks[max(first - 1, 0) : stop] for block in chunk.placed())

    def section_at(self, offset: int) -> Section:
        return self.sections[max(bisect_right(self.sections, offset, key=lambda s: s.start) - 1, 0)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._later_lines, offset) + 1

    def labelled(self) -> str:
        """The spec as a model sees it."""
        return "".join(f"<!-- {section.id} -->\n{plain(self.source(section))}" for section in self.sections)

    @cached_property
    def _chunks(self) -> list[Chunk]:
        return list(read_sections(self.text, self.body_start))

    @cached_property
    def _later_lines(self) -> list[int]:
        return list(accumulate(map(len, split_lines(self.text)[:-1])))


@lru_cache(maxsize=16)
def parse(text: str) -> Spec:
    return Spec(text)


def changed_sections(before: str, after: str) -> frozenset[str]:
    """The ids, in `after`, of the sections that are new, reworded or moved."""
    old, new = (
        [plain(spec.source(section)).strip() for section in spec.sections]
        for spec in (parse(before), parse(after))
    )
    sections = parse(after).sections
    return frozenset(section.id for gap in differences(old, new) for section in sections[gap.new])
