"""Where a journal's files live: in a folder, or in memory on their way to a git ref."""

import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol


class Store(Protocol):
    def read(self, path: str) -> bytes | None: ...

    def paths(self, folder: str) -> list[str]:
        """The files under `folder`, which is empty or ends in a slash."""

    def create(self, path: str, data: bytes) -> None:
        """Write a new file whole. Raises FileExistsError if there is one."""

    def replace(self, path: str, data: bytes) -> None:
        """Write a file that is derived from the journal."""


class FolderStore:
    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        return file.read_bytes() if file.is_file() else None

    def paths(self, folder: str) -> list[str]:
        files = (self.root / folder).rglob("*")
        return [file.relative_to(self.root).as_posix() for file in files if file.is_file()]

    def create(self, path: str, data: bytes) -> None:
        partial = self._write_aside(path, data)
        try:
            (self.root / path).hardlink_to(partial)  # unlike a rename, it fails if the name is taken
        except FileExistsError:
            raise FileExistsError(path) from None
        finally:
            partial.unlink()

    def replace(self, path: str, data: bytes) -> None:
        self._write_aside(path, data).replace(self.root / path)

    def _write_aside(self, path: str, data: bytes) -> Path:
        """So that a kill never leaves half a file."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_name(f".{file.name}.{os.getpid()}.{threading.get_ident()}.part")
        partial.write_bytes(data)
        return partial


class MemoryStore:
    """Saved files, with this process's unsaved ones on top. Safe to share between threads."""

    def __init__(self, saved: Mapping[str, bytes] | None = None) -> None:
        self._saved = dict(saved or {})
        self._unsaved: dict[str, bytes] = {}
        self._lock = threading.RLock()

    def read(self, path: str) -> bytes | None:
        with self._lock:
            return self._unsaved.get(path, self._saved.get(path))

    def paths(self, folder: str) -> list[str]:
        with self._lock:
            return [path for path in self._saved | self._unsaved if path.startswith(folder)]

    def create(self, path: str, data: bytes) -> None:
        with self._lock:
            if self.read(path) is not None:
                raise FileExistsError(path)
            self._unsaved[path] = data

    def replace(self, path: str, data: bytes) -> None:
        with self._lock:
            if self.read(path) != data:
                self._unsaved[path] = data

    def unsaved(self) -> dict[str, bytes]:
        with self._lock:
            return dict(self._unsaved)

    def discard(self, unwanted: Callable[[str], bool]) -> None:
        with self._lock:
            self._unsaved = {path: data for path, data in self._unsaved.items() if not unwanted(path)}

    def mark_saved(self, files: Mapping[str, bytes]) -> None:
        """Take in files that are now on the remote. A journal entry there wins over an unsaved one."""
        with self._lock:
            self._saved.update(files)
            for path, data in files.items():
                if path.endswith(".json") or self._unsaved.get(path) == data:
                    self._unsaved.pop(path, None)
