"""The one place where text is escaped: for Markdown, the runner's log and the terminal."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from specpanel.secrets import REDACTED

_ANSI = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
# Tabs and line feeds stay, and so do the joiners that some scripts and emoji need.
_UNSEEN = re.compile(
    _ANSI + r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_LINE_END = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_MARKER = re.compile(r"<!--(?=\s*specpanel)", re.IGNORECASE)
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)")
_WORD = re.compile(r"([!-~]+)")
# GitHub finds these in the rendered text, so a backslash does not stop them. It leaves code alone.
_LIVE = re.compile(
    r"@[\w.-]|#\d|gh-\d|://|www\.|/(?:issues|pull)/\d"
    r"""|[^("']\$"""  # the end of a formula
    r"|\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{7,40}\b",  # a commit
    re.IGNORECASE,
)
_SYNTAX = re.compile(r"[\\`*\[\]~]|<(?! )|&(?=#|\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[#>+=:|/-]))")
_SECRET = re.compile(
    r"(?:gh[pousr]|github_pat)\\?_(?:[\w.-]|\\_){19,}[\w-]|sk-ant-(?:[\w-]|\\_){8,}"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w\s+/=\\:,]|-(?!-))*(?:-----END [A-Z ]*PRIVATE KEY-----)?",
    re.ASCII,
)


class Markdown(str):
    """Markup of our own making, which templates pass through."""

    def __html__(self) -> str:
        return self


def inline(value: object) -> Markdown:
    """Any value as one line of Markdown that says just what it says. `Code` stays code."""
    if hasattr(value, "__html__"):
        return Markdown(value)
    text = _one_line(str(value))
    # Two code spans that touch would pair their backticks wrongly, so they become one.
    runs = groupby((piece for piece in _pieces(text) if piece[1]), key=lambda piece: piece[0])
    merged = [(is_code, "".join(part for _, part in run)) for is_code, run in runs]
    line = "".join(code(part) if is_code else _escaped(part) for is_code, part in merged)
    return Markdown(_BLOCK_START.sub(r"\g<0>\\", line, count=1))


def paragraphs(text: str) -> Markdown:
    return Markdown("\n\n".join(filter(None, map(inline, re.split(r"\n\s*\n", terminal_text(text))))))


def cell(value: object) -> Markdown:
    """A table is split at its bars before code spans are read."""
    return Markdown(inline(value).replace("|", r"\|"))


def code(text: str) -> Markdown:
    text = _one_line(text) or " "
    ticks = _longer_ticks(text, 1)
    pad = " " if "`" in text else ""
    return Markdown(f"{ticks}{pad}{text}{pad}{ticks}")


def fence(text: str, language: str = "text") -> Markdown:
    """A block that shows the text as it is, but for unseen characters and lookalikes of our markers."""
    block = exact_fence(_defused(terminal_text(text)), language)
    # Other bots obey a slash at a line's start even in a fence. Markdown takes a fence's indent off again.
    return Markdown(" " + block.replace("\n", "\n ")) if "\n/" in block else block


def exact_fence(text: str, language: str) -> Markdown:
    ticks = _longer_ticks(text, 3)
    end = "\n" if text and not text.endswith("\n") else ""
    return Markdown(f"{ticks}{language}\n{text}{end}{ticks}")


def link(label: object, url: str) -> Markdown:
    """Just the label, if there is nowhere to go."""
    target = quote(url, safe="/:?=&#%+,@", errors="replace")
    return Markdown(f"[{inline(label)}]({target})") if url else inline(label)


def joined(values: Iterable[object], separator: str = ", ") -> Markdown:
    return Markdown(separator.join(filter(None, map(inline, values))))


def terminal_text(text: str) -> str:
    return _UNSEEN.sub("", _LINE_END.sub("\n", text))


def log_line(text: str) -> str:
    """One line that the runner cannot take for a command."""
    line = " ".join(terminal_text(text).split("\n")).replace("##[", "## [")
    return re.sub(r"^(\s*):(?=:)", r"\1: ", line)


def annotation(level: str, message: str, file: str = "", line: int = 0) -> str:
    """The workflow command for an `error`, a `warning` or a `notice`."""
    name = _command_data(file).replace(":", "%3A").replace(",", "%2C")
    where = (f" file={name}" + (f",line={line}" if line else "")) if file else ""
    return f"::{level}{where}::{_command_data(message)}"


def redact(text: str, secrets: Iterable[str]) -> str:
    """Works on rendered Markdown too, where a secret may have gained backslashes."""
    forms = {form for secret in secrets for form in (secret.strip(), _escaped(secret.strip()))}
    for secret in sorted(forms - {""}, key=len, reverse=True):
        text = text.replace(secret, REDACTED)
    return _SECRET.sub(REDACTED, text)


def _command_data(text: str) -> str:
    return terminal_text(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _escaped(prose: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", prose)


def _one_line(text: str) -> str:
    return _defused(" ".join(terminal_text(text).split()))


def _defused(text: str) -> str:
    return _MARKER.sub("<! --", text)


def _longer_ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _pieces(text: str) -> Iterator[tuple[bool, str]]:
    """The text in order, each piece with whether it is to be shown as code."""
    position = 0
    for span in _CODE_SPAN.finditer(text):
        if span[2].strip():
            yield from _prose_pieces(text[position : span.start()], position == 0)
            yield True, span[2].strip()
            position = span.end()
    yield from _prose_pieces(text[position:], position == 0)


def _prose_pieces(prose: str, starts_line: bool) -> Iterator[tuple[bool, str]]:
    for index, word in enumerate(_WORD.split(prose)):
        if _LIVE.search(word) or (starts_line and index == 1 and word.startswith("/")):
            rest = word.lstrip("(\"'")
            core = rest.rstrip(".,;:!?)\"'")
            yield from ((False, word[: -len(rest)]), (True, core), (False, rest[len(core) :]))
        else:
            yield False, word
