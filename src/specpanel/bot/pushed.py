"""Which specs a push or a dispatch is about, and who has approved their review."""

import os
from dataclasses import dataclass
from typing import Any

from specpanel.bot.hub import Hub
from specpanel.config.settings import Config
from specpanel.context.paths import is_spec, tidy
from specpanel.errors import BadInput
from specpanel.naming import as_code
from specpanel.review.subject import milestone


@dataclass(frozen=True)
class Push:
    commit: str
    branch: str
    approver: str
    specs: tuple[str, ...]
    before: str = ""  # empty if the specs are to be reviewed whole
    changed: frozenset[str] = frozenset()


def read_dispatch(hub: Hub, payload: Any, config: Config, branch: str) -> Push:
    """GitHub lets only writers dispatch, so the dispatch is the approval."""
    commit, named = hub.runner.get("GITHUB_SHA"), tidy(payload["inputs"]["spec"])
    specs = [path for path in hub.tree("", commit).files() if is_spec(path, config)]
    if paths := tuple(path for path in specs if named in (path, milestone(path), path.rpartition("/")[0])):
        return Push(commit, branch, payload["sender"]["login"], paths)
    globs = as_code(config.specs)
    raise BadInput(f"There is no spec `{named}` on {branch}. Give the path of a file that matches {globs}.")


def read_push(hub: Hub, payload: Any, config: Config, branch: str) -> Push:
    commit, sender = hub.runner.get("GITHUB_SHA"), payload["sender"]
    tree = hub.tree("", commit)
    # A force-push may leave no trace of the commit before it.
    before = hub.api.merge_base(payload["before"], commit) if int(payload["before"], 16) else None
    before = before or hub.api.merge_base(payload["repository"]["default_branch"], commit) or ""
    changed, moved = frozenset(tree.files()), set()
    if before:
        old = hub.tree("", before)
        listing = tree.git.run("diff-tree", "-r", "-z", "--name-only", before, commit)
        changed = frozenset(filter(None, os.fsdecode(listing).split("\0")))
        gone = [path for path in changed if not tree.exists(path) and is_spec(path, config)]
        moved = {old.read(path) for path in gone} - {None}
    present = sorted(path for path in changed if is_spec(path, config) and tree.exists(path))
    specs = tuple(path for path in present if not moved or tree.read(path) not in moved)
    standing = config.approval == "auto" and sender["type"] != "Bot" and hub.api.can_write(sender["login"])
    return Push(commit, branch, sender["login"] if standing else "", specs, before, changed)
