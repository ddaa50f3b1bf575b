"""The folder that a spec belongs to, and the files that are read and written there."""

import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from specpanel.config.load import load_config
from specpanel.config.settings import CONFIG_PATH, Config
from specpanel.errors import BadInput
from specpanel.spec.document import decode, refuse_oversize


@dataclass(frozen=True)
class Project:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Project":
        """The git top level; else the working folder, or this one if it lies outside."""
        top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
        return cls(top or (Path.cwd() if folder.is_relative_to(Path.cwd()) else folder))

    @cached_property
    def config(self) -> Config:
        file = self.root / CONFIG_PATH
        if not file.is_file():
            return load_config(None)
        from specpanel.config.syntax import MAX_BYTES

        if (size := file.stat().st_size) > MAX_BYTES:
            raise BadInput(f"{CONFIG_PATH} has {size:,} bytes; the limit is {MAX_BYTES:,}.")
        return load_config(file.read_bytes())

    def document(self, typed: Path) -> str:
        """A path from the working folder; if nothing is there, from the root."""
        if not typed.is_absolute() and not os.path.lexists(typed):
            return typed.as_posix()
        file = _absolute(typed)
        if not file.is_relative_to(self.root):
            raise BadInput(f"{typed} is outside {self.root}, and only that is read. Copy it there.")
        return file.relative_to(self.root).as_posix()

    def shown(self, path: str) -> str:
        """As it would be typed in the working folder."""
        file = self.root / path
        return os.path.relpath(file) if Path.cwd().is_relative_to(self.root) else str(file)

    def read(self, path: str) -> bytes | None:
        """None for anything but a regular file."""
        file = self.root / path
        return file.read_bytes() if file.is_file() and not file.is_symlink() else None

    def require_no_link(self, path: str) -> None:
        for part in (Path(path), *Path(path).parents[:-1]):
            if (self.root / part).is_symlink():
                raise BadInput(
                    f"{self.shown(part.as_posix())} is a symbolic link, and nothing is written through one. "
                    "Remove it, then run the same command again."
                )

    def write(self, path: str, text: str) -> None:
        """Whole or not at all, and with the mode that the file had."""
        self.require_no_link(path)
        file, data = self.root / path, text.encode()
        if self.read(path) == data:
            return
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(f".{file.name}.part")
        partial.unlink(missing_ok=True)
        try:
            with partial.open("xb") as stream:
                if file.exists():
                    shutil.copymode(file, partial)
                stream.write(data)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)


def locate(typed: Path) -> tuple[Project, str]:
    """A spec's project, and its path there. Raises BadInput for what cannot be a spec."""
    if typed.is_symlink():
        raise BadInput(f"{typed} is a symbolic link, and those are never followed. Name the file itself.")
    if typed.is_dir():
        raise BadInput(f"{typed} is a folder. Name the spec's own file, such as {typed / 'spec.md'}.")
    if not typed.is_file():
        raise BadInput(f"There is no file {typed}. Check the path.")
    if not os.access(typed, os.R_OK):
        raise BadInput(f"{typed} cannot be read. Check its permissions.")
    refuse_oversize(typed.stat().st_size, str(typed))
    file = _absolute(typed)
    project = Project.around(file.parent)
    path = file.relative_to(project.root).as_posix()
    if path.encode(errors="replace").decode() != path:
        raise BadInput(f"The name {typed} is not UTF-8. Rename the file.")
    return project, path


def read_spec(project: Project, path: str) -> str:
    return decode(project.read(path) or b"", project.shown(path))


def _absolute(typed: Path) -> Path:
    """The folders are resolved, since a home or a temporary folder is often a link. The file is not."""
    return typed.parent.resolve() / typed.name
