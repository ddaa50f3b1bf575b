"""The run folders under .specpanel/."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from specpanel.app.state import State
from specpanel.cli.project import Project
from specpanel.errors import RunStopped
from specpanel.journal.stores import FolderStore

FOLDER = ".specpanel"
_NAME = re.compile(r"(?P<date>\d{4}_\d\d_\d\d)_(?P<slug>[^_]+)(?:_v(?P<version>\d+))?")


def open_state(project: Project, name: str) -> State:
    project.require_no_link(f"{FOLDER}/{name}/journal")
    return State(FolderStore(project.root / FOLDER), log=f"{name}/journal/log")


def taken(project: Project) -> list[str]:
    """A folder with no log is free, so that a scout's reply in it is used again."""
    logs = (project.root / FOLDER).glob("*/journal/log/000001.json")
    return [log.parents[2].name for log in logs]


def namesakes(project: Project, name: str) -> list[str]:
    """The runs that are named for the same spec as this one, newest first."""
    slug = name.split("_")[3]
    found = [match for other in taken(project) if (match := _NAME.fullmatch(other)) and match["slug"] == slug]
    found.sort(key=lambda match: (match["date"], int(match["version"] or 1)), reverse=True)
    return [match[0] for match in found]


@contextmanager
def claim(project: Project, name: str) -> Iterator[None]:
    """Make the run's folder and keep other processes out, since they would pay for the same calls."""
    project.require_no_link(f"{FOLDER}/{name}")
    project.write(f"{FOLDER}/.gitignore", "*\n")
    folder = project.root / FOLDER / name
    folder.mkdir(exist_ok=True)
    try:
        with _locked(folder):
            yield
    finally:
        if not any(folder.iterdir()):
            folder.rmdir()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":  # There, the journal's write-once files stop the second process.
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RunStopped(f"Another process is working on the run {folder.name}. Let it finish.") from None
        yield
    finally:
        os.close(handle)
