"""All that the terminal shows or asks. Text from a spec or a model never becomes a control code."""

import json
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, TextIO

from specpanel.render.escape import redact, terminal_text
from specpanel.secrets import secrets

if TYPE_CHECKING:
    from rich.console import Console

_WIDEST = 110
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


@dataclass(frozen=True)
class Screen:
    as_json: bool = False  # stdout is then kept for the JSON

    @property
    def stream(self) -> TextIO:
        return sys.stderr if self.as_json else sys.stdout

    @property
    def interactive(self) -> bool:
        """Whether a person both sees what is shown and can answer."""
        return bool(sys.stdin) and sys.stdin.isatty() and self.stream.isatty()

    def text(self, text: str = "") -> None:
        print(terminal_text(text), file=self.stream, flush=True)

    def markdown(self, text: str) -> None:
        if not self.stream.isatty():
            self.text(text)
            return
        from rich.markdown import Markdown

        console(self.stream).print(Markdown(terminal_text(text), hyperlinks=False, code_theme="ansi_dark"))
        self.text()

    def diff(self, diff: str) -> None:
        if not self.stream.isatty():
            self.text(diff)
            return
        shown = console(self.stream)
        for line in terminal_text(diff).split("\n"):
            shown.print(line, style=_DIFF_STYLES.get(line[:1]), soft_wrap=True)

    def ask(self, question: str) -> str | None:
        """None at the end of input."""
        print(f"{terminal_text(question)} ", end="", file=self.stream, flush=True)
        line = sys.stdin.buffer.readline().decode(errors="replace")
        if not line:
            self.text()
        return terminal_text(line).strip() if line else None


def console(stream: TextIO) -> "Console":
    from rich.console import Console

    made = Console(file=stream, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, _WIDEST)
    return made


def say(message: str) -> None:
    """For what is not the result: progress, notes and errors."""
    print(redact(terminal_text(message), secrets()), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2), flush=True)
