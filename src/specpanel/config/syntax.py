"""YAML text as a tree of nodes, within limits. Only here is YAML's own syntax explained to the user."""

from typing import Any

import yaml

from specpanel.config.mistakes import Invalid, Location, Mistake
from specpanel.git import is_lfs_pointer

MAX_BYTES = 65_536
MAX_DEPTH = 20
MAX_VALUES = 10_000

_QUOTE = 'Put the value in quotes, as in "**/spec.md"'


class _Loader(yaml.SafeLoader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.depth = 0
        self.values = 0
        self.sizes: dict[yaml.Node, int] = {}

    def check_plain(self) -> bool:
        # YAML reserves "@", but people write logins with it.
        return bool(self.peek() == "@" or super().check_plain())

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        """Counts an alias at the size of what it stands for, so a bomb is refused before it is expanded."""
        event, before = self.peek_event(), self.values  # type: ignore[no-untyped-call]
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _refusal(f"is nested more than {MAX_DEPTH} levels deep", event)
        node = super().compose_node(parent, index)
        self.depth -= 1
        if isinstance(event, yaml.AliasEvent):
            self.values += self.sizes.get(node, MAX_VALUES)  # No size yet: it contains itself.
        else:
            self.values += 1
            self.sizes[node] = self.values - before
        if self.values > MAX_VALUES:
            raise _refusal(f"holds more than {MAX_VALUES:,} values, with its aliases expanded", event)
        return node


def parse(data: bytes, file: str) -> yaml.Node | None:
    """The file's one document, or None if it has only comments."""
    if len(data) > MAX_BYTES:
        raise _invalid(file, None, f"The file has {len(data):,} bytes; the limit is {MAX_BYTES:,}.")
    if is_lfs_pointer(data):
        raise _invalid(file, 1, "The file is a Git LFS pointer. Commit it as an ordinary file.")
    try:
        text = data.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
        return _Loader(text).get_single_node()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _invalid(file, line, "The file is not UTF-8. Save it as UTF-8.") from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        problem = f"Remove the control character U+{error.character:04X}, and save the file as UTF-8."
        raise _invalid(file, line, problem) from error
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise _invalid(file, mark.line + 1 if mark else None, _explain(error)) from error


def _explain(error: yaml.MarkedYAMLError) -> str:
    problem, context = error.problem or "", error.context or ""
    if context == "limit":
        return f"The file {problem}."
    if "'\\t'" in problem:
        return "YAML allows no tab here. Use spaces."
    if "scanning an alias" in context or "undefined alias" in problem:
        return f"YAML reads a value that starts with * as an alias. {_QUOTE}."
    if problem == "mapping values are not allowed here":
        return 'Check the indentation, and put a value that contains ": " in quotes.'
    if context and error.context_mark:
        problem += f" ({context} from line {error.context_mark.line + 1})"
    return f"This is not valid YAML: {problem}."


def _refusal(problem: str, event: yaml.Event) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError("limit", problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


def _invalid(file: str, line: int | None, problem: str) -> Invalid:
    return Invalid([Mistake(Location(file, line), (), problem)])
