"""What can happen to a spec. These are stored, so a released form never changes its meaning."""

from typing import Annotated, Literal

from pydantic import Field

from specpanel.frozen import Frozen
from specpanel.render.context import Delivered, JobKind
from specpanel.render.memory import RecordKind
from specpanel.review.proposal import Wishes


class Handled(Frozen):
    kind: Literal["handled"] = "handled"
    comment: int
    author: str
    at: float
    answers: tuple[str, ...] = ()
    help: bool = False


class Posted(Frozen):
    """The receipt for one of our comments."""

    kind: Literal["posted"] = "posted"
    key: str
    comment: int


class Requested(Frozen):
    kind: Literal["requested"] = "requested"
    spec: str
    wishes: Wishes = Field(default_factory=Wishes)


class Proposed(Frozen):
    kind: Literal["proposed"] = "proposed"
    spec: str
    run: str
    blob: str
    file: str


class Declined(Frozen):
    """This text gets no panel. Only a failure is tried again unasked."""

    kind: Literal["declined"] = "declined"
    spec: str
    blob: str
    why: Literal["thin", "unreadable", "failed"]
    note: str
    exit_code: int = 0


class Shown(Frozen):
    """When people could first read the spec's latest proposal."""

    kind: Literal["shown"] = "shown"
    spec: str
    at: float


class Renamed(Frozen):
    kind: Literal["renamed"] = "renamed"
    spec: str
    to: str


class Waived(Frozen):
    kind: Literal["waived"] = "waived"
    spec: str
    blob: str
    by: str
    reason: str


class Unwaived(Frozen):
    """A person asked for a review after all."""

    kind: Literal["unwaived"] = "unwaived"
    spec: str
    blob: str


class Leased(Frozen):
    """One workflow run works on this spec until then. With no holder, it lets go."""

    kind: Literal["leased"] = "leased"
    spec: str
    holder: str = ""
    attempt: int = 0
    until: float = 0


class Rejected(Frozen):
    kind: Literal["rejected"] = "rejected"
    run: str
    by: str


class Granted(Frozen):
    """The most that a run may have cost when its jobs end."""

    kind: Literal["granted"] = "granted"
    run: str
    usd: float


class Spent(Frozen):
    kind: Literal["spent"] = "spent"
    run: str
    usd: float  # so far


class Queued(Frozen):
    kind: Literal["queued"] = "queued"
    run: str
    job: JobKind
    by: str
    commit: str = ""  # the head that was approved
    question: str = ""  # the key of the one to decide
    words: str = ""


class Started(Frozen):
    kind: Literal["started"] = "started"
    run: str
    file: str  # the proposal, with its sources as they were at approval


class Stopped(Frozen):
    """A failed or cancelled job can be resumed; a dropped one cannot."""

    kind: Literal["stopped"] = "stopped"
    run: str
    how: Literal["failed", "cancelled", "dropped"]
    reason: str = ""
    cause: Literal["budget", "other"] = "other"  # "budget" if a higher limit in dollars lets it go on
    by: str = ""  # the person who cancelled it, or the workflow run in which it failed


class Resumed(Frozen):
    kind: Literal["resumed"] = "resumed"
    run: str
    by: str


class Finished(Frozen):
    kind: Literal["finished"] = "finished"
    run: str
    file: str


class Acted(Frozen):
    """A person changed the ledger."""

    kind: Literal["acted"] = "acted"
    run: str
    act: Literal["apply", "revert", "decide"]
    keys: tuple[str, ...]  # of edits, or of one question
    choice: str = ""
    by: str


class Owed(Frozen):
    """What the author's copy of the spec is still to be given, by edit key."""

    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    commit: bool = False  # a person asked for a commit, whatever `deliver` says


class Intended(Frozen):
    """Saved before delivering, and again if the spec moves on or the commit is refused."""

    kind: Literal["intended"] = "intended"
    run: str
    number: int
    owed: Owed
    how: Literal["commit", "suggestions", "offered", "none"]
    because: str = ""
    base_blob: str
    result_blob: str
    overtaken: tuple[str, ...] = ()  # keys of edits whose text a person has changed
    records: dict[RecordKind, str]


class Sent(Frozen):
    kind: Literal["sent"] = "sent"
    run: str
    number: int = 0  # of the intent
    delivered: Delivered


class Filed(Frozen):
    """The commit of the state ref that holds the run's readable files."""

    kind: Literal["filed"] = "filed"
    run: str
    commit: str


SpecEvent = Requested | Proposed | Declined | Shown | Renamed | Waived | Unwaived | Leased
RunEvent = (
    Rejected | Granted | Queued | Started | Stopped | Resumed | Finished | Acted | Intended | Sent | Filed
)
Event = Handled | Posted | Spent | SpecEvent | RunEvent


class Batch(Frozen):
    """The events of one decision, stored whole or not at all."""

    schema_version: Literal[1] = 1
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]
