"""The Actions runner: what it tells a job, and the log, summary and outputs that it takes back."""

import json
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from specpanel.errors import BadInput
from specpanel.render.escape import annotation, log_line, redact
from specpanel.secrets import secrets

MODES = ("all", "gate", "rounds", "cleanup")
SUMMARY_BYTES = 1_000_000  # GitHub drops one of over 1 MiB whole
_LEFT_OUT = b"_A part is left out here, because the summary is full._\n\n"
_REQUIRED = ("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY")


@dataclass
class Runner:
    environment: Mapping[str, str] = field(repr=False)
    secrets: list[str] = field(repr=False)
    started: float = field(default_factory=time.monotonic)
    exit_code: int = 0
    outputs: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def from_environment(cls) -> "Runner":
        return cls({name: value for name, value in os.environ.items() if value}, secrets())

    def check(self) -> None:
        if missing := [name for name in _REQUIRED if name not in self.environment]:
            raise BadInput(f"{missing[0]} is not set. Outside GitHub Actions, use `specpanel review SPEC`.")
        if self.mode not in MODES:
            raise BadInput(f"There is no mode `{self.mode}`. Choose from {', '.join(MODES)}.")
        if not self.get("SPECPANEL_JOB", "0").isdecimal():
            raise BadInput("`job` must be one of the numbers in the gate's `jobs` output.")

    def get(self, name: str, default: str = "") -> str:
        return self.environment.get(name, default)

    @property
    def mode(self) -> str:
        return self.get("SPECPANEL_MODE", "all")

    @property
    def job(self) -> int:
        """The spec that this job of the matrix is for; 0 if it is for all."""
        return int(self.get("SPECPANEL_JOB", "0"))

    @property
    def event(self) -> str:
        return self.get("GITHUB_EVENT_NAME")

    @property
    def repository(self) -> str:
        return self.get("GITHUB_REPOSITORY")

    @property
    def server_url(self) -> str:
        return self.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")

    @property
    def run_id(self) -> str:
        return self.get("GITHUB_RUN_ID", "0")

    @property
    def attempt(self) -> int:
        return int(self.get("GITHUB_RUN_ATTEMPT", "1"))

    @property
    def run_url(self) -> str:
        return f"{self.server_url}/{self.repository}/actions/runs/{self.run_id}"

    def payload(self) -> Any:
        return json.loads(Path(self.get("GITHUB_EVENT_PATH")).read_bytes())

    def clean(self, text: str) -> str:
        return redact(text, self.secrets)

    def log(self, text: str) -> None:
        print(log_line(self.clean(text)), flush=True)

    def annotate(self, level: str, message: str, file: str = "", line: int = 0) -> None:
        print(annotation(level, self.clean(message), file, line), flush=True)

    def fail(self, message: str, exit_code: int) -> None:
        """The job goes on with what else it can do, and ends with this code."""
        self.annotate("error", message)
        self.exit_code = self.exit_code or exit_code

    def summarise(self, markdown: str) -> None:
        if path := self.get("GITHUB_STEP_SUMMARY"):
            with Path(path).open("ab") as file:
                data = f"{self.clean(markdown)}\n\n".encode()
                file.write(data if file.tell() + len(data) < SUMMARY_BYTES else _LEFT_OUT)

    def write_outputs(self) -> None:
        outcome = "error" if self.exit_code else "skipped"
        values = {
            "jobs": "[]",
            "outcome": outcome,
            "edits": 0,
            "open-disputes": 0,
            "cost": "0.00",
            **self.outputs,
        }
        if path := self.get("GITHUB_OUTPUT"):
            with Path(path).open("a", encoding="utf-8") as file:
                file.writelines(f"{name}={log_line(str(value))}\n" for name, value in values.items())
