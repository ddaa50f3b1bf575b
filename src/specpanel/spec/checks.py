"""The instant checks: faults that need no model to find. docs/checks.md says how often each is right."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from specpanel.frozen import Frozen
from specpanel.spec.blocks import Block
from specpanel.spec.document import CODE_SPAN, Spec, parse
from specpanel.spec.lines import plain
from specpanel.spec.links import dead_links
from specpanel.spec.numbers import quantities
from specpanel.spec.requirements import REQUIREMENT_LABEL, USUAL_PREFIX

_Finding = tuple[str, int, str]  # rule, offset, message

_NOT_PROSE = re.compile(rf"{CODE_SPAN.pattern}|<!--.*?(?:-->|\Z)|~~.+?~~|\]\([^()]*\)|https?://\S+", re.S)
_PLACEHOLDER = re.compile(
    r"\[NEEDS CLARIFICATION:(?! specific question)"
    r"|\[(?:FEATURE NAME|DATE|Brief Title|###-feature-name)\](?![(\[])"
    r"|\$ARGUMENTS|<<\[UNRESOLVED|[Ll]orem ipsum"
    r"|(?<![\w\"“'/-])(?:TBD\b(?![\w\"”'/-]|\]\[| placeholder)"
    r"|(?:TODO|FIXME)(?=[*_]*(?::|\(|\]|\)|\.?[ \t]*(?:[\r\n|]|\Z))))"
)
_OBLIGATION = re.compile(r"\b(?:MUST|SHALL|SHOULD|must|shall|should)\b")
# Only where the word is what the requirement asks for: "huge pages" and "a quick overview" are not.
_VAGUE = re.compile(
    r"(?:\b(?:be|remain|feel|stay) (?P<quality>fast|quick|performant|scalable)"
    r"|\b(?:load|respond|complete|render|return|start|run|open|finish) (?P<pace>quickly|fast|promptly)"
    r"|\b(?:handle|support|process|cope with|scale to) (?:very )?"
    r"(?P<size>large|big|huge)(?! pages| language))"
    r"(?![\w-])"
)


class Problem(Frozen):
    rule: str
    line: int
    message: str


def check(
    text: str, path: str, read: Callable[[str], bytes | None], exists: Callable[[str], bool]
) -> list[Problem]:
    """Paths are relative to the repository, and `exists` is true of folders too."""
    spec = parse(text)
    prose = [
        (block, _prose(spec, block)) for block in spec.blocks if block.kind in ("paragraph", "heading", "row")
    ]
    findings = chain(
        dead_links(spec, path, read, exists),
        _placeholders(prose),
        _duplicate_ids(spec),
        _unclosed_fences(spec),
        _empty_sections(spec),
        _vague_requirements(prose),
    )
    problems = (Problem(rule=rule, line=spec.line_at(at), message=message) for rule, at, message in findings)
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line)


def _prose(spec: Spec, block: Block) -> str:
    """The block with code, comments and URLs blanked out, so that offsets hold."""
    return _NOT_PROSE.sub(lambda found: "·" * len(found[0]), spec.source(block))


def _placeholders(prose: list[tuple[Block, str]]) -> Iterator[_Finding]:
    for block, text in prose:
        for found in _PLACEHOLDER.finditer(text):
            name = found[0].partition(":")[0].strip("<[]")
            yield "placeholder", block.start + found.start(), f"{name} is still to be filled in."


def _duplicate_ids(spec: Spec) -> Iterator[_Finding]:
    """Within one section only: other sections may restate a requirement to trace or discuss it."""
    first: dict[tuple[str, str], int] = {}
    for block in spec.blocks:
        found = block.kind in ("paragraph", "heading") and REQUIREMENT_LABEL.match(block.content)
        if found and USUAL_PREFIX.match(found["id"]):
            is_definition = block.kind == "heading" or _OBLIGATION.search(block.content)
            scope = block.kind if is_definition else spec.section_at(block.start).id
            earlier = first.setdefault((scope, found["id"]), block.start)
            if earlier != block.start:
                yield (
                    "duplicate-id",
                    block.start,
                    f"{found['id']} is already defined on line {spec.line_at(earlier)}.",
                )


def _unclosed_fences(spec: Spec) -> Iterator[_Finding]:
    for block in spec.blocks:
        if block.kind == "fence" and block.unclosed:
            yield "unclosed-fence", block.start, "This code fence is never closed."


def _empty_sections(spec: Spec) -> Iterator[_Finding]:
    """Headings above the first text are titles and bylines, and one above questions heads them."""
    first_text = next((block.start for block in spec.blocks if block.kind != "heading"), 0)
    for section, following in zip(spec.sections, [*spec.sections[1:], None], strict=True):
        body = plain(spec.source(section)).strip().partition("\n")[2]
        has_parts = following is not None and (
            following.level > section.level
            or (following.level == section.level and following.title[-1:] == "?" != section.title[-1:])
        )
        is_due = (
            section.level > 1 and section.start > first_text and "(optional)" not in section.title.lower()
        )
        if is_due and not has_parts and not re.sub(r"(?s)<!--.*?(?:-->|\Z)|\A-+", "", body).strip():
            yield (
                "empty-section",
                section.start,
                f'The section "{section.title}" has no text and no subsections.',
            )


def _vague_requirements(prose: list[tuple[Block, str]]) -> Iterator[_Finding]:
    for block, text in prose:
        if not _OBLIGATION.search(text) or not _VAGUE.search(text) or any(quantities(text)):
            continue
        for sentence in re.finditer(r"[^.!?]+", text):
            obligation = _OBLIGATION.search(sentence[0])
            if obligation and (word := _VAGUE.search(sentence[0], obligation.end())):
                at = block.start + sentence.start() + word.start()
                yield (
                    "vague-requirement",
                    at,
                    f'This requirement says "{word[word.lastindex or 0]}" and gives no figure.',
                )
