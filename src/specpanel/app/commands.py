"""Finding our commands in a comment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

USAGE = (
    ("approve [budget=N]", "Runs the proposal shown. After a failure or a spent budget, resumes it."),
    ("reject", "Cancels the proposal."),
    (
        "panel",
        "Proposes a panel, or proposes again. The way in for forks, drafts and conflicted pull requests.",
    ),
    ("panel +security -seo scope:branch doc:PATH route:delegates any feedback", "Revises the proposal."),
    ("decide Q1 b", "Settles a question or a dispute: with an option, with keep, or in your own words."),
    ("apply [E7 E8]", "Applies offered edits. With no id, commits the edits that were only suggested."),
    ("revert E3", "Takes an edit back, with those that build on it."),
    ("validate", "Runs the skeptics alone on the current spec."),
    ("tail", "Has two delegates weigh the skeptics' unconfirmed findings."),
    ("waive reason", "Passes the current spec unreviewed, on the record."),
    ("cancel", "Stops a run, keeping what was paid for."),
    ("status", "Says where things stand, and posts the commit status again."),
    ("help", "Lists the commands."),
)
NAMES = tuple(dict.fromkeys(usage.split()[0] for usage, _ in USAGE))
MOST_COMMANDS = 50

_COMMAND = re.compile(r"/(?P<prefix>specpanel[:,]?(?:\s+/?|$))?(?P<name>\S*)\s*(?P<arguments>.*)", re.I)
_HTML_QUOTE = re.compile(r"<(blockquote|pre|code)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.S | re.I)


@dataclass(frozen=True)
class Command:
    name: str  # one of NAMES, unless it was mistyped
    arguments: str = ""
    more: str = ""  # the rest of its paragraph
    prefixed: bool = False


def parse_commands(body: str, prefixed_only: bool = False) -> list[Command]:
    """Ours, and near misses of ours. Other people's slash commands are passed over."""
    lines = re.split(r"\r\n|\r|\n", body.replace("\u00a0", " ").lstrip("\ufeff"))
    found = {
        number: command for number, line in enumerate(lines) if (command := _command(line, prefixed_only))
    }
    if not found:
        return []
    spoken = dict(_spoken_lines(lines))
    commands = []
    for number, command in found.items():
        if number in spoken:
            end = number + 1
            while end < spoken[number] and not lines[end].lstrip().startswith("/"):
                end += 1
            more = " ".join(line.strip() for line in lines[number + 1 : end])
            commands.append(Command(command.name, command.arguments, more, command.prefixed))
    return commands


def nearest_name(name: str) -> str:
    """What this is a slip of the finger for. `/unapprove` and `/approve-ci` are other words."""
    alike = [known for known in NAMES if known[0] == name[:1] and abs(len(known) - len(name)) < 2]
    return next(iter(get_close_matches(name, alike, n=1, cutoff=0.8)), "") if name.isalpha() else ""


def _command(line: str, prefixed_only: bool) -> Command | None:
    match = _COMMAND.fullmatch(line.strip())
    if not match:
        return None
    name, prefixed = match["name"].lower().rstrip(".!,:"), bool(match["prefix"])
    if not prefixed and (prefixed_only or not nearest_name(name)):
        return None
    return Command(name or "help", match["arguments"], prefixed=prefixed)


def _spoken_lines(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Each line that starts outside any quote, code or HTML comment, with the end of its paragraph."""
    if len(lines) == 1 and lines[0].startswith("/"):  # most commands, which then need no parser
        yield 0, 1
        return
    from markdown_it import MarkdownIt

    from specpanel.spec.document import CODE_SPAN

    def blank(match: re.Match[str]) -> str:
        return re.sub(r"[^\n]", "x", match[0])

    masked = [""] * len(lines)
    paragraphs = []
    for token in MarkdownIt().disable("inline").parse("\n".join(lines)):
        if token.level == 0 and token.map and token.type in ("paragraph_open", "heading_open", "html_block"):
            first, end = token.map
            masked[first:end] = CODE_SPAN.sub(blank, "\n".join(lines[first:end])).split("\n")
            if token.type == "paragraph_open":
                paragraphs.append((first, end))
            elif token.type == "heading_open":  # its last line is the underline, or starts with #
                paragraphs.append((first, end - 1))
    masked = _HTML_QUOTE.sub(blank, "\n".join(masked)).split("\n")
    for first, end in paragraphs:
        yield from ((number, end) for number in range(first, end) if masked[number].lstrip().startswith("/"))
