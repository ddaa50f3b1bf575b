"""A small repository with a spec, and the key to what is wrong and right in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import yaml
from pydantic import ConfigDict

from evals.values import Value, supplied
from specpanel.errors import BadInput
from specpanel.frozen import Frozen

CASES = Path(__file__).parent / "cases"

Kind = Literal[
    "contradicts-code", "breaks-policy", "two-silos", "ambiguous", "untestable", "self-contradictory"
]


class Entry(Frozen):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Defect(Entry):
    id: str
    kind: Kind
    at: tuple[str, ...]
    evidence: dict[str, str] = {}  # noqa: RUF012
    about: tuple[str, ...]
    fact: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    adds: bool = False
    after: str
    remark: str

    @property
    def needs_other_files(self) -> bool:
        return bool(self.evidence)


class Decoy(Entry):
    id: str
    why: str
    at: str
    keeps: tuple[str, ...]
    never: tuple[str, ...] = ()
    damage: str


class Key(Entry):
    split: Literal["tuning", "held-out"]
    trait: str
    spec: str
    defects: tuple[Defect, ...] = ()
    decoys: tuple[Decoy, ...] = ()
    derived: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def repo(self) -> Path:
        return self.folder / "repo"

    @cached_property
    def key(self) -> Key:
        return Key.model_validate(yaml.safe_load((self.folder / "key.yml").read_bytes()))

    @cached_property
    def files(self) -> dict[str, str]:
        paths = sorted(path for path in self.repo.rglob("*") if path.is_file())
        return {path.relative_to(self.repo).as_posix(): path.read_text("utf-8") for path in paths}

    @property
    def spec(self) -> str:
        return self.files[self.key.spec]

    @cached_property
    def values(self) -> set[Value]:
        """Every figure that an edit may use."""
        return supplied([*self.files.values(), self.before or "", *self.key.derived])

    @property
    def before(self) -> str | None:
        """The approved text that the spec replaces, if the spec is not new."""
        file = self.folder / "before.md"
        return file.read_text("utf-8") if file.is_file() else None


def all_cases() -> list[Case]:
    return [Case(key.parent) for key in sorted(CASES.glob("*/key.yml"))]


def case_named(name: str) -> Case:
    cases = {case.name: case for case in all_cases()}
    if name not in cases:
        raise BadInput(f"There is no case {name!r}. The cases are: {', '.join(cases)}.")
    return cases[name]
