"""Repositories as git objects. Nothing is ever checked out."""

import base64
import tempfile
from functools import cached_property
from pathlib import Path

from specpanel.git import Git


class Remote:
    """A repository on GitHub, with an empty bare one here to fetch into."""

    def __init__(self, server_url: str, repository: str, token: str, scratch: Path) -> None:
        self.url = f"{server_url}/{repository}.git"
        self._scratch = scratch
        login = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        self._settings = {
            f"http.{server_url}/.extraheader": f"Authorization: Basic {login}",
            "credential.helper": "",
            "maintenance.auto": "false",
            "core.fsync": "none",
            # Unpacking would cost a process and a file for each object.
            "fetch.unpackLimit": "1",
            "fastimport.unpackLimit": "0",
            "http.lowSpeedLimit": "1",
            "http.lowSpeedTime": "60",
        }

    @cached_property
    def git(self) -> Git:
        environment = {"GIT_CONFIG_COUNT": str(len(self._settings))}
        for index, (key, value) in enumerate(self._settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        git = Git(folder, environment | {"GIT_DIR": str(folder)})
        git.run("init", "--quiet", "--bare", "--template=")
        return git

    def fetch(self, revision: str, depth: int = 1) -> str:
        """The commit's id. Depth 0 takes the whole history, and later only what is new."""
        options = ["--quiet", "--no-tags", *([f"--depth={depth}"] if depth else [])]
        self.git.run("fetch", *options, self.url, f"+{revision}:refs/fetched")
        return (self.git.directory / "FETCH_HEAD").read_text().split()[0]
