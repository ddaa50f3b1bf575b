"""A working folder as a workspace: its files, and what the current branch has changed."""

import os
from functools import cached_property
from pathlib import Path

from specpanel.app.workspace import Workspace
from specpanel.config.settings import Scope
from specpanel.context.tree import DiskTree, Tree
from specpanel.errors import BadInput, GitFailed
from specpanel.git import Git

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def workspace(root: Path) -> Workspace:
    tree, branch = DiskTree(root), _Branch(root)

    def open_tree(repository: str, commit: str) -> Tree:
        if repository:
            raise BadInput("other repositories are read only on GitHub.")
        return tree

    return Workspace(tree, open_tree, branch.changed, branch.previous)


class _Branch:
    def __init__(self, root: Path) -> None:
        self._git = Git(root)
        self._in_git = (root / ".git").exists()

    def changed(self, scope: Scope) -> frozenset[str]:
        if scope in ("branch", "working") and not self._in_git:
            raise BadInput(f"The scope `{scope}` needs a git repository. Use `--scope global` here.")
        if scope == "none":
            return frozenset()
        base = self._base if scope != "working" else "HEAD"
        edited = self._ask("diff", "--name-only", "--no-renames", "-z", base, "--")
        if edited is None:  # no commit yet
            edited = self._ask("ls-files", "-z")
        new = self._ask("ls-files", "-z", "--others", "--exclude-standard")
        return frozenset(os.fsdecode((edited or b"") + (new or b"")).split("\0")[:-1])

    def previous(self, path: str) -> str | None:
        if not self._ask("diff", "--name-only", self._base, "--", path):
            return None
        # With filters, so that it has the line ends that a checkout would give it.
        data = self._ask("cat-file", "--filters", f"{self._base}:{path}")
        return None if data is None else data.decode(errors="replace")

    @cached_property
    def _base(self) -> str:
        """Where this branch left the default one."""
        found = (self._ask("merge-base", "HEAD", name) for name in _DEFAULT_BRANCHES)
        return next(filter(None, found), b"HEAD").decode().strip()

    def _ask(self, *arguments: str) -> bytes | None:
        try:
            return self._git.run(*arguments) if self._in_git else None
        except GitFailed:
            return None
