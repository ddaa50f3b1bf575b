"""A repository's files, on disk or at a commit. Symbolic links are never followed."""

import os
import stat
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol

from specpanel.errors import GitFailed
from specpanel.git import Git

RECENT_COMMITS = 20


class Tree(Protocol):
    @property
    def repository(self) -> str:
        """`owner/name`, or empty for our own."""

    @property
    def commit(self) -> str:
        """Empty on disk."""

    def files(self) -> Mapping[str, int]:
        """The size of each regular file, by path."""

    def read(self, path: str) -> bytes | None:
        """None for anything but a regular file."""

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Path and content, one at a time and in order, skipping what `read` would refuse."""

    def exists(self, path: str) -> bool:
        """True for files, folders and symbolic links."""

    def is_symlink(self, path: str) -> bool: ...

    def subjects(self) -> list[str]:
        """Recent commit subjects, newest first."""


class DiskTree:
    """A working folder. What git ignores is not listed, but can be read by name."""

    repository = ""
    commit = ""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._git = Git(self.root)
        self._in_git = any((folder / ".git").exists() for folder in (self.root, *self.root.parents))
        self._real_folders = {"": True}

    def files(self) -> Mapping[str, int]:
        return self._sizes

    def read(self, path: str) -> bytes | None:
        if not stat.S_ISREG(self._status(path)[0]):
            return None
        try:
            with open(f"{self.root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123  # half pathlib's time
                return file.read()
        except OSError:
            return None

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        return ((path, data) for path in paths if (data := self.read(path)) is not None)

    def exists(self, path: str) -> bool:
        return path in ("", ".") or self._status(path.rstrip("/"))[0] != 0

    def is_symlink(self, path: str) -> bool:
        return stat.S_ISLNK(self._status(path)[0])

    def subjects(self) -> list[str]:
        return _subjects(self._git, "HEAD") if self._in_git else []

    def stored(self, blob: str) -> bytes | None:
        """An earlier version of a file, if git has it."""
        try:
            return self._git.run("cat-file", "blob", "--end-of-options", blob) if self._in_git else None
        except GitFailed:
            return None

    @cached_property
    def _sizes(self) -> dict[str, int]:
        # Git lists nothing in a folder that a surrounding checkout ignores.
        paths = (self._in_git and self._listed_by_git()) or self._walk()
        found = ((path, *self._status(path)) for path in sorted(filter(_is_utf8, paths)))
        return {path: size for path, mode, size in found if stat.S_ISREG(mode)}

    def _listed_by_git(self) -> list[str]:
        listing = self._git.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return os.fsdecode(listing).split("\0")[:-1]

    def _walk(self) -> list[str]:
        paths = []
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if name != ".git"]
            prefix = Path(folder).relative_to(self.root).as_posix()
            paths += [f"{prefix}/{name}".removeprefix("./") for name in names]
        return paths

    def _status(self, path: str) -> tuple[int, int]:
        """Mode and size; zeros for what is missing, outside the root or behind a link."""
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = stat.S_ISDIR(self._status(folder)[0])
        if not self._real_folders[folder] or name.lower() in ("", "..", ".git") or path.startswith("/"):
            return 0, 0
        try:
            status = os.lstat(f"{self.root}/{path}")
        except (OSError, ValueError):
            return 0, 0
        return status.st_mode, status.st_size


class GitTree:
    """One commit, read as objects. Nothing is checked out, and git is asked by object id, never by name."""

    def __init__(self, git: Git, commit: str, repository: str = "") -> None:
        self.git = git
        self.commit = commit
        self.repository = repository

    def files(self) -> Mapping[str, int]:
        return self._sizes

    def read(self, path: str) -> bytes | None:
        return self.git.run("cat-file", "blob", self._entries[path][1]) if path in self._sizes else None

    def read_many(self, paths: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        wanted = [path for path in paths if path in self._sizes]
        if not wanted:
            return
        with tempfile.TemporaryFile() as requests:
            requests.write("".join(f"{self._entries[path][1]}\n" for path in wanted).encode())
            requests.seek(0)
            with subprocess.Popen(
                ["git", "cat-file", "--batch", "--buffer"],
                cwd=self.git.directory,
                env=self.git.environment(),
                stdin=requests,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as process:
                assert process.stdout
                for path in wanted:
                    found = b" blob " in process.stdout.readline()
                    data = process.stdout.read(self._sizes[path])
                    if not found or process.stdout.read(1) != b"\n":
                        raise GitFailed(f"git could not read {path!r} at {self.commit}. Fetch it again.")
                    yield path, data

    def exists(self, path: str) -> bool:
        return path in ("", ".") or path.rstrip("/") in self._entries

    def is_symlink(self, path: str) -> bool:
        return path in self._entries and self._entries[path][0] == "120000"

    def subjects(self) -> list[str]:
        return _subjects(self.git, self.commit)

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str, str]]:
        """Mode, object id and size, by path."""
        listing = self.git.run("ls-tree", "-rtlz", "--full-tree", "--end-of-options", self.commit)
        entries = {}
        for line in listing.decode(errors="surrogateescape").split("\0")[:-1]:
            details, _, path = line.partition("\t")
            mode, _, object_id, size = details.split()
            if _is_utf8(path):
                entries[path] = mode, object_id, size
        return entries

    @cached_property
    def _sizes(self) -> dict[str, int]:
        return {
            path: int(size)
            for path, (mode, _, size) in sorted(self._entries.items())
            if mode.startswith("100") and size.isdigit()
        }


def _is_utf8(path: str) -> bool:
    """Other names could be neither stored in the journal nor shown."""
    return path.isascii() or not any("\ud800" <= character <= "\udfff" for character in path)


def _subjects(git: Git, commit: str) -> list[str]:
    try:
        log = git.text(
            "log",
            f"-{RECENT_COMMITS}",
            "--no-show-signature",
            "--format=%s",
            "--end-of-options",
            commit,
            "--",
        )
    except GitFailed:  # no commit yet
        return []
    return [subject[:200] for subject in log.split("\n") if subject]
