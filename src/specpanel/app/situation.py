"""What a front end knows of the world outside the journal."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from specpanel.config.settings import Config
from specpanel.errors import BadInput
from specpanel.git import blob_id
from specpanel.spec.document import decode


@dataclass(frozen=True)
class SpecFile:
    """A spec as it is now. Its bytes are fetched only if its blob id does not tell enough."""

    path: str
    blob: str
    read: Callable[[], bytes]
    renamed_from: str = ""

    @classmethod
    def holding(cls, path: str, data: bytes) -> "SpecFile":
        return cls(path, blob_id(data), lambda: data)

    @cached_property
    def text(self) -> str | None:
        with suppress(BadInput):
            return decode(self.read(), self.path)
        return None


@dataclass(frozen=True)
class Situation:
    config: Config
    specs: Mapping[str, SpecFile]
    commit: str = ""
    author: str = ""
    can_write: Callable[[str], bool] = lambda _: True
    knows_logins: bool = True  # a terminal has none, so it cannot tell who owns a hard constraint
    closed: bool = False
    draft: bool = False
    fork: bool = False
    cannot_commit: Callable[[], str] = lambda: ""  # why not

    @property
    def prefix(self) -> str:
        return "/specpanel " if self.config.commands == "prefixed" else "/"

    def suggest_because(self) -> str:
        """Why edits come as suggestions; empty if they are committed."""
        asked = self.config.deliver == "suggest" and self.commit
        return self.cannot_commit() or ("the configuration asks for suggestions" if asked else "")

    def command(self, text: str) -> str:
        return f"`{self.prefix}{text}`"
