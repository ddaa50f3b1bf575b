"""Changed files as GitHub lists them."""

from dataclasses import dataclass

MAX_PATCH_BYTES = 500_000
MAX_PATCH_LINES = 20_000
STATUSES = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}


@dataclass(frozen=True)
class Change:
    path: str
    previous_path: str
    status: str
    sha: str
    additions: int
    deletions: int
    patch: str | None
    hunks: list[dict[str, range]]  # the lines that a review comment can reach, by side


def changes_between(old, new):
    diff = new.diff_to_tree(swap=True) if old is None else old.diff_to_tree(new)
    diff.find_similar()
    return sorted(map(_change, diff), key=lambda change: change.path)


def _change(patch):
    delta = patch.delta
    status = STATUSES[delta.status_char()]
    _, start, rest = patch.data.partition(b"\n@@ ")
    shown = bool(start) and len(rest) <= MAX_PATCH_BYTES and rest.count(b"\n") <= MAX_PATCH_LINES
    hunks = [
        {
            "LEFT": range(hunk.old_start, hunk.old_start + hunk.old_lines),
            "RIGHT": range(hunk.new_start, hunk.new_start + hunk.new_lines),
        }
        for hunk in patch.hunks
    ]
    return Change(
        path=delta.new_file.path,
        previous_path=delta.old_file.path,
        status=status,
        sha=str((delta.old_file if status == "removed" else delta.new_file).id),
        additions=patch.line_stats[1],
        deletions=patch.line_stats[2],
        patch="@@ " + rest.decode(errors="replace").removesuffix("\n") if shown else None,
        hunks=hunks if shown else [],
    )
