"""The text under review, and the names that follow from its path."""

import re
from pathlib import PurePosixPath

from specpanel.frozen import Frozen
from specpanel.git import blob_id


class Subject(Frozen):
    path: str  # empty for a bare idea
    text: str
    previous: str | None = None  # the spec before this change, if it is not new
    commit: str = ""  # empty for a file on disk

    @property
    def blob(self) -> str:
        return blob_id(self.text.encode())


def milestone(path: str) -> str:
    """The spec's folder name, with the stem if the file is not spec.md. Empty if it has no folder."""
    file = PurePosixPath(path)
    if not file.parent.name or file.stem == "spec":
        return file.parent.name
    return f"{file.parent.name}/{file.stem}"


def slug(words: str) -> str:
    """Safe as one part of a path or of a branch name."""
    return "-".join(re.findall(r"[^\W_]+", words.lower()))[:40].strip("-") or "spec"


def spec_slug(path: str) -> str:
    return slug(milestone(path) or PurePosixPath(path).stem)
