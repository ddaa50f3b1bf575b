"""What a front end tells the views, besides the review itself."""

from typing import Literal

from specpanel.frozen import Frozen
from specpanel.review.review import Review

Phase = Literal[
    "proposed",  # waits for approval
    "queued",  # approved; no job has started on it
    "running",
    "stopped",  # failed, or out of budget; approving resumes it
    "cancelled",  # by a person; approving resumes it
    "rejected",
    "reviewed",
    "changed",  # reviewed, and a person has changed the spec since
    "waived",
    "gone",  # no longer part of the pull request
]
JobKind = Literal["review", "validate", "tail", "decide"]
RunStatus = Literal["pending", "running", "complete", "aborted_by_user", "failed"]


class Place(Frozen):
    """Where the text will be read. In a terminal there are no URLs, and links are relative paths."""

    server_url: str = ""
    repository: str = ""
    run_url: str = ""  # on GitHub, a permalink of the run folder; locally, its path from the project's root
    command_prefix: str = "/"  # or "/specpanel "; empty in a terminal, where no comment commands are shown
    several_specs: bool = False  # so commands without ids should name this spec


class Standing(Frozen):
    """Where a proposal stands."""

    phase: Phase
    job: JobKind = "review"  # the one that is queued, running or stopped
    by: str = ""  # who approved, cancelled, rejected or waived
    reason: str = ""  # why it stopped or was waived
    over_budget: bool = False  # whether it stopped for lack of money
    progress: Review | None = None
    report_url: str = ""  # of the latest report, this text's or an earlier one's
    changed_since: str = ""  # a unified diff from the text last reviewed to this one
    suggest_because: str = ""  # why edits will come as suggestions; empty if they will be committed
    budget: float = 0  # the run's hard stop in USD


class Delivered(Frozen):
    """How the revision reached the author."""

    how: Literal["commit", "suggestions", "offered", "branch", "file", "none"]
    because: str = ""  # why it is not a commit
    url: str = ""  # of the commit, the review of suggestions, or the branch's comparison
    records: tuple[tuple[str, str], ...] = ()  # each record's path and URL
    rest: str = ""  # a unified diff of the edits that could not be suggested
    patch_url: str = ""  # a byte-exact patch with every edit
    overtaken: tuple[str, ...] = ()  # ids of edits whose text a person has changed meanwhile
    can_commit: bool = True  # so that a bare /apply would work
    checks_wait: bool = False  # committed with the default token, so the repository's checks await a click
