"""What the panel is shown besides the spec, and who sees which part."""

from typing import Literal

from specpanel.frozen import Frozen

Route = Literal["central", "delegates"]


class SourceRef(Frozen):
    """Enough to read a source again as it was. The journal stores this, never the text."""

    path: str
    repository: str = ""  # owner/name, if it is another repository
    commit: str = ""  # empty for a file on disk
    blob: str
    ranges: tuple[tuple[int, int], ...]  # the lines shown: first and last, counted from 1
    size: int  # bytes shown
    bundle: str
    why: str
    named: bool = False  # by a person, the config or a link in the spec
    by_author: bool = False  # changed along with the spec
    is_spec: bool = False  # the revised spec, which only the tail may quote; it has no permalink

    @property
    def name(self) -> str:
        return f"{self.repository}:{self.path}" if self.repository else self.path


class Excerpt(Frozen):
    first_line: int
    text: str


class Source(Frozen):
    ref: SourceRef
    excerpts: tuple[Excerpt, ...]


class Bundle(Frozen):
    """What one delegate alone reads."""

    name: str
    concerns: str
    owners: tuple[str, ...] = ()
    sources: tuple[SourceRef, ...]
    left_out: tuple[str, ...] = ()


class Plan(Frozen):
    route: Route
    reason: str
    # Fits one prompt. The scout reads it, and so does the editor on the central route.
    sources: tuple[SourceRef, ...] = ()
    bundles: tuple[Bundle, ...] = ()
    commit_subjects: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # for the proposal: missing documents, unreadable files, what was cut
