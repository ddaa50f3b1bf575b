"""The git program."""

import hashlib
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from specpanel.errors import GitFailed


def blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def is_lfs_pointer(data: bytes) -> bool:
    return data.startswith(b"version https://git-lfs.github.com/spec/")


@dataclass(frozen=True)
class Git:
    """One repository. Credentials travel in `env`, never in an argument list."""

    directory: Path
    env: Mapping[str, str] = field(default_factory=dict, repr=False)

    def environment(self) -> dict[str, str]:
        return {
            **os.environ,
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_LITERAL_PATHSPECS": "1",
            "LC_ALL": "C",
            **self.env,
        }

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = subprocess.run(
            ["git", *arguments], cwd=self.directory, env=self.environment(), input=stdin, capture_output=True
        )
        if done.returncode:
            detail = (done.stderr + done.stdout).decode(errors="replace").strip()
            raise GitFailed(f"git {arguments[0]} failed: {detail}")
        return done.stdout

    def text(self, *arguments: str, stdin: bytes = b"") -> str:
        return self.run(*arguments, stdin=stdin).decode(errors="replace").strip()
