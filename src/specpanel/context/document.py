"""A file that could become a source."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from specpanel.context import kinds
from specpanel.context.tree import Tree


class Claim(IntEnum):
    """Who wants a file read. Higher claims get the budget first."""

    FOUND = 0
    COVERED = 1  # by a glob in the config
    LINKED = 2  # from the spec, or spelt out in the config
    ADDED = 3  # by a person


@dataclass(eq=False)
class Document:
    tree: Tree
    path: str
    data: bytes = field(repr=False)
    text: str = field(repr=False)
    claim: Claim = Claim.FOUND
    why: str = ""
    score: float = 0
    terms: Counter[str] = field(default_factory=Counter, repr=False)  # those of the spec that it holds

    @property
    def name(self) -> str:
        return source_name(self.tree, self.path)

    @cached_property
    def size(self) -> int:
        return len(self.text.encode())

    @cached_property
    def kind(self) -> kinds.Kind:
        return kinds.kind(self.path)


def source_name(tree: Tree, path: str) -> str:
    return f"{tree.repository}:{path}" if tree.repository else path
