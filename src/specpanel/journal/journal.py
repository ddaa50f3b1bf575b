"""Typed, write-once entries in a store of files."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from specpanel.errors import BadInput
from specpanel.journal.stores import Store

Entry = TypeVar("Entry", bound=BaseModel)


@dataclass(frozen=True)
class Journal:
    store: Store
    prefix: str = ""

    def under(self, folder: str) -> "Journal":
        return Journal(self.store, f"{self.prefix}{folder}/")

    def put(self, name: str, entry: BaseModel) -> None:
        """Raises FileExistsError if the name is taken."""
        self.store.create(self._path(name), entry.model_dump_json(indent=1).encode() + b"\n")

    def put_once(self, kind: str, entry: BaseModel) -> str:
        """Store it under a name made from its content, which no racing writer can give to anything else."""
        name = f"{kind}-{hashlib.sha256(entry.model_dump_json().encode()).hexdigest()[:12]}"
        with suppress(FileExistsError):
            self.put(name, entry)
        return name

    def get(self, name: str, kind: type[Entry]) -> Entry | None:
        data = self.store.read(self._path(name))
        try:
            return None if data is None else kind.model_validate_json(data)
        except ValidationError as error:
            raise BadInput(
                f"The journal file {self._path(name)} is damaged, or a newer specpanel wrote it: "
                f"{error.errors()[0]['msg']}. Upgrade specpanel, or restore the file."
            ) from error

    def names(self) -> list[str]:
        """Every entry at any depth, sorted."""
        paths = self.store.paths(self.prefix)
        return sorted(p.removeprefix(self.prefix).removesuffix(".json") for p in paths if p.endswith(".json"))

    def _path(self, name: str) -> str:
        return f"{self.prefix}{name}.json"
