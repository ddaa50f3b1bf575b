"""YAML nodes as plain data, read by the type of each setting.

Scalars stay text until pydantic converts them, so the login `no` and the login `007` survive YAML's guesses.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

import yaml

from specpanel.config.mistakes import Invalid, Key, Location, Mistake, nearest, shown
from specpanel.config.settings import Config, Login, Section
from specpanel.config.syntax import parse

_NULL = "tag:yaml.org,2002:null"
_MERGE = "tag:yaml.org,2002:merge"


@dataclass
class Reader:
    """Reads files one over the other, and remembers where each key was last set."""

    data: dict[str, Any] = field(default_factory=dict)
    locations: dict[Key, Location] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    file: str = ""

    def read(self, data: bytes, file: str) -> None:
        self.file = file
        try:
            node = parse(data, file)
        except Invalid as error:
            raise Invalid(self.mistakes + error.mistakes) from error
        if node is not None and not _blank(node):
            self._mapping(node, Config, (), self.data)

    def report(self, key: Key, problem: str) -> None:
        """Blames the key, or the nearest key above it that the user wrote."""
        known = next(key[:size] for size in range(len(key), 0, -1) if key[:size] in self.locations)
        self.mistakes.append(Mistake(self.locations[known], key, problem))

    def _reject(self, node: yaml.Node, key: Key, problem: str) -> None:
        self.mistakes.append(Mistake(self._locate(node), key, problem))

    def _locate(self, node: yaml.Node) -> Location:
        return Location(self.file, node.start_mark.line + 1)

    def _mapping(self, node: yaml.Node, kind: Any, key: Key, into: dict[str, Any]) -> None:
        if not isinstance(node, yaml.MappingNode):
            example = next(iter(kind.model_fields)) if _is_section(kind) else "name"
            self._reject(node, key, f'Expected keys with values, such as "{example}: …".')
            return
        if not node.value and not _is_section(kind):
            into.clear()
        seen: dict[str, Location] = {}
        for label, value in sorted(node.value, key=lambda pair: pair[0].tag != _MERGE):
            if label.tag == _MERGE:
                for base in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
                    self._mapping(base, kind, key, into)
            elif not isinstance(label, yaml.ScalarNode):
                self._reject(label, key, "A key must be a plain name.")
            elif label.value in seen:
                problem = f"Already set on line {seen[label.value].line}. Keep one of the two."
                self._reject(label, (*key, label.value), problem)
            else:
                seen[label.value] = self._locate(label)
                self._entry(label, value, kind, (*key, label.value), into)

    def _entry(self, label: yaml.Node, node: yaml.Node, parent: Any, key: Key, into: dict[str, Any]) -> None:
        name = label.value
        if _is_section(parent) and name not in parent.model_fields:
            self._reject(label, key, f"Unknown key. {_hint(name, parent)}")
            return
        if _is_section(parent) and _blank(node):
            return
        kind = parent.model_fields[name].annotation if _is_section(parent) else get_args(parent)[1]
        self.locations[key] = self._locate(label)
        if _is_section(kind) or get_origin(kind) is dict:
            below = into.setdefault(name, {})
            if not _blank(node):
                self._mapping(node, kind, key, below)
        elif get_origin(kind) is tuple:
            into[name] = self._list(node, get_args(kind)[0], key)
        elif (value := self._scalar(node, kind, key)) is not None:
            into[name] = value

    def _list(self, node: yaml.Node, kind: Any, key: Key) -> list[Any]:
        if isinstance(node, yaml.ScalarNode) and ", " in node.value:
            self._reject(node, key, f"Write several values in brackets: [{shown(node.value)}].")
            return []
        values: dict[Any, None] = {}
        for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
            value = None if _blank(item) else self._scalar(item, kind, key)
            if value is not None and value not in values:
                self.locations[(*key, len(values))] = self._locate(item)
                values[value] = None
        return list(values)

    def _scalar(self, node: yaml.Node, kind: Any, key: Key) -> Any:
        if not isinstance(node, yaml.ScalarNode):
            found = "a list" if isinstance(node, yaml.SequenceNode) else "keys with values"
            self._reject(node, key, f"Expected a single value, not {found}. If it is text, put it in quotes.")
            return None
        text = node.value.strip()
        if get_origin(kind) is Literal:
            choices = {str(choice): choice for choice in get_args(kind)}
            if text.lower() not in choices:
                self._reject(node, key, f'"{shown(text)}" is not allowed. {nearest(text, choices)}')
            return choices.get(text.lower())
        if kind is float:
            return text.removeprefix("$")
        return text.removeprefix("@") if kind == Login else text


def _blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag == _NULL


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Section)


def _hint(name: str, parent: type[Section]) -> str:
    """A right name in the wrong place is a slip of indentation, not of spelling."""
    if name in Config.model_fields:
        return "It belongs at the top level: remove its indentation."
    for home, setting in Config.model_fields.items():
        kind: Any = setting.annotation
        if _is_section(kind) and name in kind.model_fields:
            return f'It belongs under "{home}", indented.'
    return nearest(name, parent.model_fields)
